import type { CallName } from '../../../contract/calls.ts';
import { messageText, type AppError } from '../../../contract/catalogue.ts';
import type { Translated } from '../../../contract/core/messages.ts';
import { both } from '../../../contract/platform/kit/index.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import type { Attempt, Deed } from '../../http/index.ts';

/** Staff calls that belong to no list. Any other goes by its summary. */
const ACTIONS: Record<string, Translated | undefined> = TEXTS.audit.calls satisfies Partial<
  Record<CallName, Translated>
>;

const SECRET = /password|secret|token$/i;
const MAX_DEPTH = 4;

/** The input without its secrets, and no deeper than anyone reads. */
export function recorded(value: unknown, depth = 0): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (depth === MAX_DEPTH) return '…';
  if (Array.isArray(value)) return value.map((item) => recorded(item, depth + 1));
  return Object.fromEntries(
    Object.entries(value).map(([name, part]) => [name, SECRET.test(name) && part ? '…' : recorded(part, depth + 1)]),
  );
}

function plainWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(plainWords).join('; ');
  if (typeof value !== 'object' || value === null) return String(value);
  return Object.entries(value)
    .map(([name, part]) => [name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`), plainWords(part ?? '')])
    .flatMap(([name, words]) => (words ? `${name}: ${words}` : []))
    .join(', ');
}

export async function deedOf({ name, call, input, describe }: Attempt): Promise<Deed> {
  const words = plainWords(recorded(input));
  return {
    action: ACTIONS[name] ?? both(call.summary, call.summary),
    target: both('', ''),
    details: both(words, words),
    ...(await describe?.({ ...(input as object) })),
  };
}

export const DONE = TEXTS.audit.done;
export const FAILED = TEXTS.audit.failed;
export const refusedWith = (error: AppError): Translated =>
  fill(TEXTS.audit.refused, { reason: both(messageText(error, 'en'), messageText(error, 'zh')) });
