import { TEXTS } from '../../../contract/texts/index.ts';
import { FIELD_LABELS } from '../../../contract/trade/labels.ts';
import { RECORD_COLUMNS } from '../../../contract/trade/record.ts';
import { readPeriodHeader } from '../values/period-headers.ts';
import type { Book } from '../read/book.ts';
import { squeeze } from '../values/text.ts';
import { LAYOUT_FILES } from './files.ts';
import { layoutSchema, type Layout } from './schema.ts';

export type { Layout };

let parsed: Layout[] | undefined;

export function layouts(): Layout[] {
  return (parsed ??= LAYOUT_FILES.map((file) => layoutSchema.parse(file)));
}

export const matches = (pattern: string, text: string): boolean => new RegExp(pattern, 'iu').test(text);

/** What a publisher's code stands for. A number may have lost or gained leading zeros. */
export function codeIn(
  layout: Layout | undefined,
  list: keyof NonNullable<Layout['codes']>,
  cell: string,
): string | undefined {
  if (!layout) return undefined;
  const codes = layout.codes?.[list] ?? {};
  const key = [cell, cell.replace(/^0*(\d+)(\.0+)?$/, '$1')].find((each) => Object.hasOwn(codes, each));
  return key === undefined
    ? codeIn(
        layouts().find(({ name }) => name === layout.codesOf),
        list,
        cell,
      )
    : codes[key];
}

const OWN_FIELDS = RECORD_COLUMNS.filter((column) => column !== 'priceUsdPerKg');
const spellingsOf = (column: (typeof RECORD_COLUMNS)[number]): string[] => [
  column,
  ...Object.values(FIELD_LABELS[column]),
];

export const OWN_LAYOUT: Layout = {
  name: 'Portolan',
  signatures: [],
  columns: Object.fromEntries(OWN_FIELDS.map((field) => [field, spellingsOf(field)])),
  closed: true,
  verbatim: true,
};

/** The sheets of our own workbooks that hold records. */
export const isOwnRecordSheet = (name: string | null): boolean => /^(Records|记录)( \d+)?$/.test(name ?? '');

/** Our CSV files name their sources in the header of an empty column. */
const isCredit = (header: string): boolean =>
  Object.values(TEXTS.sources.credit).some((text) =>
    header.normalize('NFKC').startsWith(text.slice(0, text.indexOf('{{')).normalize('NFKC')),
  );

/** Other people's files may use our headers too, so there must be a further sign. */
function isOwnExport(headers: string[], book: Book, sheet: string | null): boolean {
  const known = RECORD_COLUMNS.flatMap(spellingsOf);
  if (!headers.every((header) => known.includes(header))) return false;
  const telltales = [...spellingsOf('priceUsdPerKg'), ...spellingsOf('datePrecision')];
  const hasAbout = book.sheets.some(({ name }) => name === 'About' || name === '说明');
  const isLabelled = headers.every((header) => !(RECORD_COLUMNS as string[]).includes(header));
  return (
    headers.some((header) => telltales.includes(header)) ||
    (hasAbout && isOwnRecordSheet(sheet)) ||
    (isLabelled && book.opensLikeOurCsv === true)
  );
}

/** Headers are compared without case, spaces and punctuation, and with or without the period in them. */
export function layoutOf(
  headers: string[],
  book: Book,
  sheet: string | null,
  titles: string[] = [],
): Layout | undefined {
  if (
    isOwnExport(
      headers.filter((header) => header && !isCredit(header)),
      book,
      sheet,
    )
  )
    return OWN_LAYOUT;
  const present = new Set(headers.flatMap((header) => [header, readPeriodHeader(header)?.rest ?? '']).map(squeeze));
  return layouts().find(
    ({ signatures, title }) =>
      signatures.some((all) => all.every((header) => present.has(squeeze(header)))) &&
      (title === undefined || titles.some((line) => matches(title, line))),
  );
}
