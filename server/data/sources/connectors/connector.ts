import type { z } from 'zod';
import { AppError } from '../../../../contract/catalogue.ts';
import type { FileOptions } from '../../../../contract/data/imports/index.ts';
import type { Part } from '../../../../engine/store/index.ts';
import type { SourceAnswer, SourceRequest } from '../../../providers/sources/index.ts';

export type { Part };

/** A connector's way to its service. */
export interface Line {
  name: string;
  url: string;
  hasKey: boolean;
  ask(request: SourceRequest): Promise<SourceAnswer>;
  /** For a part that takes several requests: the result of each is kept, so that a later run need not ask again. */
  keep<Result>(name: string, work: () => Promise<Result>): Promise<Result>;
  /** For a queued answer. Later turns are longer. */
  wait(turn: number): Promise<void>;
}

/** A row, and where it belongs. Without `cells`, it only shows that the period is published. */
export interface Row extends Part {
  cells?: Record<string, string | number | null>;
}

export interface Availability {
  /** Those that have any of the periods, where none were named. */
  reporters?: string[];
  /** Whether it is published, or `undefined` if only the figures can show it. */
  has(reporter: string, period: string): boolean | undefined;
  /** Changes whenever the period is revised. */
  stampOf?(reporter: string, period: string): string | undefined;
}

export const UNKNOWN: Availability = { has: () => undefined };

/** The most that one request takes of each. */
export type BatchLimits = Record<keyof Part, number>;

/** Plans one service's requests. The import reads its rows, by the layout that it names. */
export interface Connector {
  layout: string;
  /** It answers for a code with the longest codes under it. Otherwise it gives that code's total. */
  isDetailed: boolean;
  /** A row's cells tell it from every other, so one that comes twice is one figure. Otherwise it may be a second port's. */
  namesEachRow?: boolean;
  /** A request may not reach into a second year. */
  isByYear?: boolean;
  limits(hasKey: boolean): BatchLimits;
  /** What records call the country, if not by its ISO code. `undefined` if the source does not know it. */
  reporterKey?(country: string): string | undefined;
  availability(line: Line, reporters: string[], periods: string[]): Promise<Availability>;
  /** Gives `undefined` if the answer is, or would be, too large to be whole. */
  read(line: Line, parts: Part[]): Promise<Row[] | undefined>;
  options?(flow: string): FileOptions;
  needsLicence?(part: Part): boolean;
}

export const valuesOf = (parts: Part[], key: keyof Part): string[] =>
  [...new Set(parts.map((part) => part[key]))].sort();

export function spanOf(periods: string[]): { from: string; to: string } {
  const sorted = periods.toSorted();
  return { from: sorted[0] ?? '', to: sorted.at(-1) ?? '' };
}

export const halves = <Item>(items: Item[]): Item[][] => [
  items.slice(0, items.length >> 1),
  items.slice(items.length >> 1),
];

export const unexpected = ({ name }: Pick<Line, 'name'>, detail: string): AppError =>
  new AppError('sourceUnexpected', { source: name, detail });

/** A refusal names only the place in the answer, whose text could repeat a key. */
export function checked<Schema extends z.ZodType>(
  line: Pick<Line, 'name'>,
  schema: Schema,
  value: unknown,
): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const place = parsed.error.issues[0]?.path.filter((step) => typeof step === 'string').join('.');
  throw unexpected(line, place ? `"${place}"` : 'no table');
}

export function jsonOf<Schema extends z.ZodType>(line: Line, schema: Schema, { text }: SourceAnswer): z.output<Schema> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw unexpected(line, 'no JSON');
  }
  return checked(line, schema, value);
}

export const hasCode = (error: unknown, ...codes: string[]): error is AppError =>
  error instanceof AppError && codes.includes(error.code);

/** For a look-up that a fetch can do without. */
export const optional = <Result>(lookUp: Promise<Result>): Promise<Result | undefined> =>
  lookUp.catch((error: unknown) => {
    if (hasCode(error, 'sourceRefused', 'sourceUnexpected', 'sourceQueueFailed', 'sourceTimedOut')) return undefined;
    throw error;
  });
