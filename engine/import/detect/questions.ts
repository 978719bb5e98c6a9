import { message, type MessageCode } from '../../../contract/catalogue.ts';
import type { MessageParams } from '../../../contract/core/messages.ts';
import type { Answer, FileOptions, FileQuestion } from '../../../contract/data/imports/index.ts';
import type { Plan } from './plan.ts';

/** How an answer's total follows from that of its question's first answer, where the table need not be read again. */
export interface Effect {
  on: 'money' | 'weight' | 'quantity';
  factor: number;
  unit?: string;
}

export const effects = new WeakMap<Answer, Effect>();

export function answer(code: MessageCode, params: MessageParams, options: FileOptions, effect?: Effect): Answer {
  const made = { label: message(code, params), options, total: null };
  if (effect) effects.set(made, effect);
  return made;
}

type Asking = Pick<FileQuestion, 'kind'> & Partial<Omit<FileQuestion, 'message'>>;

/** Nothing of the table is stored while it has a question. */
export function ask({ questions, table }: Plan, code: MessageCode, params: MessageParams, asking: Asking): void {
  const text = message(code, { file: table.file.name, column: asking.column ?? '', ...params });
  questions.push({ field: null, column: null, examples: [], rows: [], answers: [], ...asking, message: text });
}

export const isAsked = ({ questions }: Plan, code: MessageCode): boolean =>
  questions.some((question) => question.message.code === code);

/** Lays `narrow` over `wide`, field by field. */
export function narrowed(wide: FileOptions, narrow: FileOptions = {}): FileOptions {
  const unsettled = <Value>(choices: Record<string, Value> = {}) =>
    Object.fromEntries(Object.entries(choices).filter(([field]) => !(field in { ...narrow.map, ...narrow.set })));
  return {
    ...wide,
    ...narrow,
    map: { ...unsettled(wide.map), ...narrow.map },
    set: { ...unsettled(wide.set), ...narrow.set },
    scale: { ...wide.scale, ...narrow.scale },
    rate: { ...wide.rate, ...narrow.rate },
    means: { ...wide.means, ...narrow.means },
    only: { ...wide.only, ...narrow.only },
  };
}

/** What the user said that a cell of this field stands for, now or for the last file of the layout. */
export function meaningOf({ options, remembered, meanings }: Plan, field: string, cell: string, orAny = false) {
  const key = `${field}:${cell}`;
  const meaning =
    options.means?.[key] ?? (orAny ? options.means?.[`${field}:*`] : undefined) ?? remembered.means?.[key];
  if (meaning !== undefined) meanings.set(key, meaning);
  return meaning;
}

/** Those that a question offers. */
export const SCALES = [1, 1e3, 1e6];

export const scaleLabel = (scale: number): Parameters<typeof answer>[0] =>
  scale === 1
    ? 'answerWholeUnits'
    : scale === 1e3
      ? 'answerThousands'
      : scale === 1e6
        ? 'answerMillions'
        : 'answerTimes';
