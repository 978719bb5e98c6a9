import { z } from 'zod';
import type { Locale, Translated } from '../../core/messages.ts';

export type FieldKind =
  | 'text'
  | 'longText'
  | 'password'
  | 'integer'
  | 'decimal'
  | 'money'
  | 'flag'
  | 'choice'
  | 'time'
  /** The id of a row elsewhere. The server offers the choices. */
  | 'ref'
  | 'refs'
  /** Short texts, typed with commas between them. */
  | 'words'
  | 'files'
  /** The id of an uploaded picture. */
  | 'picture';

export interface FieldOptions {
  hint?: Translated;
  /** What a new form starts with. */
  initial?: string | number | boolean;
  /** The list offers it as a filter. */
  filter?: true;
  /** Shown with one row and in exports, but not in the list. */
  detail?: true;
  /** Filled in after the query, so the list cannot sort or filter by it. */
  computed?: true;
  /** Asked for only when the row is made. */
  fixed?: true;
  /** It moves by itself, as a count of readers does, and so makes no new version of its row. */
  live?: true;
  /** Shown only to those who read this language. A search reads it for everyone. */
  language?: Locale;
  /** A number that takes no separators, such as a year. */
  plain?: true;
  /** For money, the column that names its currency. Without one it is CNY. */
  currencyFrom?: string;
  /** The list shows it whole, on as many lines as it takes. */
  wraps?: true;
  /** An action asks for it afresh, although the row has a column of its name. */
  blank?: true;
  /** People read 1 divided by the stored number. */
  reciprocal?: true;
  /** Another field of the row, which this one may not exceed. */
  atMost?: string;
  /** What the form's values would come to, shown below the field as they are typed. */
  example?: (values: Record<string, unknown>) => Translated | undefined;
}

/** One value of a back-office row or form. Its list, filter, control and export all come from this. */
export interface Field<Schema extends z.ZodType = z.ZodType> extends FieldOptions {
  kind: FieldKind;
  label: Translated;
  /** What a form may send. */
  schema: Schema;
  choices?: Record<string, Translated>;
}
export type Fields = Record<string, Field>;

/** For stored data. The product's own texts are in `TEXTS`. */
export const both = (en: string, zh: string): Translated => ({ en, zh });

export const reciprocalOf = (number: number): number => Number((1 / number).toFixed(4));

const MAX_AMOUNT = 1e12;

const textOf = (max: number) =>
  z
    .string('valueRequired')
    .trim()
    .min(1, 'valueRequired')
    .max(max, 'valueTooLong')
    .refine((text) => !text.includes('\0'), 'valueInvalid');

function field<Schema extends z.ZodType>(kind: FieldKind, schema: Schema) {
  return (label: Translated, options: FieldOptions = {}): Field<Schema> => ({ kind, label, schema, ...options });
}

const numericId = z.int('valueRequired').min(1, 'valueRequired');

export const text = field('text', textOf(200));
export const longText = field('longText', textOf(5000));
export const integer = field(
  'integer',
  z.int('wholeNumberRequired').min(0, 'wholeNumberRequired').max(1e9, 'valueTooLarge'),
);
export const count = field('integer', z.int('countRequired').min(1, 'countRequired').max(1e6, 'valueTooLarge'));
export const decimal = field(
  'decimal',
  z.number('numberRequired').positive('numberRequired').max(1e9, 'valueTooLarge'),
);
/** In minor units. */
export const money = field('money', z.int('amountRequired').min(0, 'amountRequired').max(MAX_AMOUNT, 'valueTooLarge'));
export const flag = field('flag', z.boolean().optional());
/** Milliseconds since the epoch. */
export const time = field('time', z.int('timeRequired').min(0, 'timeRequired').max(32e12, 'timeRequired'));
export const ref = field('ref', numericId);
export const refs = field('refs', z.array(numericId).max(500).optional());
/** Like `ref` and `refs`, where the id is a text. */
export const key = field('ref', textOf(200));
export const keys = field('refs', z.array(textOf(200)).max(500).optional());
export const words = field('words', z.array(textOf(100)).max(200, 'valueTooLong').optional());
export const picture = field('picture', z.uuid());
export const files = field('files', z.undefined());

export function choice<const Value extends string>(
  label: Translated,
  choices: Record<Value, Translated>,
  options: FieldOptions = {},
) {
  const values = z.enum(Object.keys(choices) as Value[], 'valueRequired');
  // Codes such as the status "0" also arrive as numbers.
  const schema = z.preprocess((value) => (typeof value === 'number' ? String(value) : value), values);
  return { ...field('choice', schema)(label, options), choices };
}

/** The same field under a rule of its own. */
export function checked<Schema extends z.ZodType>(base: Field, schema: Schema): Field<Schema> {
  return { ...base, schema };
}

export function password<Schema extends z.ZodType>(
  label: Translated,
  schema: Schema,
  options?: FieldOptions,
): Field<Schema> {
  return field('password', schema)(label, options);
}

/** May be left empty. `null` clears it. */
export function optional<Schema extends z.ZodType>(base: Field<Schema>) {
  return { ...base, schema: base.schema.nullish() };
}

export type ShapeOf<Set extends Fields> = { [Name in keyof Set]: Set[Name]['schema'] };
export type ValuesOf<Set extends Fields> = z.output<z.ZodObject<ShapeOf<Set>>>;

export function schemaOf<Set extends Fields>(fields: Set): z.ZodObject<ShapeOf<Set>> {
  return z.object(
    Object.fromEntries(Object.entries(fields).map(([name, { schema }]) => [name, schema])) as ShapeOf<Set>,
  );
}

export const storedFileSchema = z.object({ name: z.string(), url: z.string(), bytes: z.number() });
export type StoredFile = z.infer<typeof storedFileSchema>;

export type Id = string | number;
export type Cell = string | number | boolean | null | Id[] | StoredFile[];
export type Row = Record<string, Cell>;

const idSchema = z.union([z.string(), z.number()]);
const CELLS: Record<FieldKind, z.ZodType<Cell>> = {
  text: z.string(),
  longText: z.string(),
  password: z.null(),
  integer: z.number(),
  decimal: z.number(),
  money: z.number(),
  flag: z.boolean(),
  choice: z.string(),
  time: z.number(),
  ref: idSchema,
  refs: z.array(idSchema),
  words: z.array(z.string()),
  files: z.array(storedFileSchema),
  picture: z.string(),
};

export function rowSchemaOf(id: string, columns: Fields): z.ZodType<Row> {
  const cells = Object.entries(columns).map(([name, { kind }]) => [name, CELLS[kind].nullable()] as const);
  return z.object({ [id]: idSchema, version: z.string(), ...Object.fromEntries(cells) });
}
