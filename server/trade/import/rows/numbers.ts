import { message } from '../../../../contract/catalogue.ts';
import type { DecimalMark, ImportField } from '../../../../contract/imports/index.ts';
import { textLiteral } from '../../duckdb/index.ts';
import { AMOUNT_ROLES, type Amount, type AmountRole } from '../detect/plan.ts';
import { knownCurrency } from '../values/currencies.ts';
import {
  decimalSql,
  fitsMarkSql,
  isAmbiguousSql,
  isPlainSql,
  LARGEST,
  plainDigitsSql,
  splitNumberSql,
} from '../values/numbers.ts';
import { BLANK_PATTERN } from '../values/text.ts';
import { knownUnit } from '../values/units.ts';
import type { TableReader } from './table-reader.ts';

const MAX_LABELS = 200;
export const YEN_OR_YUAN = '¥';

export const FIELD_OF_AMOUNT = {
  valueUsd: 'valueUsd',
  exportValueUsd: 'valueUsd',
  value: 'value',
  exportValue: 'value',
  weightKg: 'weightKg',
  grossWeight: 'weightKg',
  quantity: 'quantity',
  secondQuantity: 'quantity',
} as const satisfies Record<AmountRole, ImportField>;

/** What all the cells of one role show. */
export interface Spelling {
  points: number;
  commas: number;
  ambiguous: string[] | null;
  /** Cells that are more than bare digits. */
  dressed: number;
  /** The currency or unit for each text that stands beside some number. */
  labels: Map<string, string>;
  mark: DecimalMark;
}

const isTyped = (cell: string): string => `starts_with(${cell}, chr(1))`;

/** NULL for a cell that needs no taking apart. */
export const partsSql = (cell: string): string =>
  `CASE WHEN NOT ${isPlainSql(cell)} AND NOT ${isTyped(cell)} THEN ${splitNumberSql(cell)} END`;

function meaningOf(label: string, role: AmountRole): string | undefined {
  const isMoney = FIELD_OF_AMOUNT[role].startsWith('value');
  if (!isMoney) return knownUnit(label);
  return /^[¥￥]$/.test(label) ? YEN_OR_YUAN : knownCurrency(label);
}

async function survey(reader: TableReader, role: AmountRole, amounts: Amount[]): Promise<Spelling> {
  const { scratch, plan } = reader;
  const cells = amounts.map(({ column }) => `c${column.index}`);
  const table = scratch.newName('spellings');
  const [point, comma] = [fitsMarkSql('digits', 'point'), fitsMarkSql('digits', 'comma')];
  // Most cells are bare numbers that say the same, so one stands for them all.
  const alike = `SELECT CASE WHEN regexp_full_match(cell, '-?\\d+\\.(\\d\\d?|\\d{4,})') THEN '0.5' ELSE cell END AS cell, count(*) AS copies
    FROM (SELECT ${cells.length > 1 ? `unnest([${cells.join(', ')}])` : cells.join()} AS cell FROM ${reader.rows})
    WHERE NOT regexp_full_match(cell, ${textLiteral(`(?i)-?\\d{1,22}|\\x01.*|na|${BLANK_PATTERN}`)}) GROUP BY ALL`;
  await scratch.run(
    `CREATE TABLE ${table} AS
     SELECT label, dressed, point, comma, ambiguous, sum(copies)::DOUBLE AS cells, min(cell, 3) AS examples FROM (
       SELECT cell, copies, parts.label AS label, parts IS NOT NULL AS dressed, coalesce(parts.digits, cell) AS digits,
         coalesce(abs(try_cast(digits AS DOUBLE)) < ${LARGEST}, true) AS fits,
         fits AND ${point} AS point, fits AND ${comma} AS comma, ${isAmbiguousSql('digits')} AS ambiguous
       FROM (SELECT *, ${partsSql('cell')} AS parts FROM (${alike})))
     GROUP BY ALL`,
  );
  const kinds = await scratch.rows<{
    label: string | null;
    point: boolean;
    comma: boolean;
    ambiguous: boolean;
    cells: number;
    examples: string[];
  }>(`FROM ${table} ORDER BY cells DESC, examples LIMIT ${MAX_LABELS}`);
  const labels = new Map<string, string>();
  for (const { label } of kinds) {
    const meaning = label && meaningOf(label, role);
    if (label && meaning) labels.set(label, meaning);
  }
  const numbers = kinds.filter(({ label, point, comma }) => (point || comma) && (label === null || labels.has(label)));
  const sum = (some: typeof kinds): number => some.reduce((total, kind) => total + kind.cells, 0);
  const all = await scratch.row<{ cells: number; dressed: number }>(
    `SELECT coalesce(sum(cells), 0) AS cells, coalesce(sum(cells) FILTER (dressed), 0) AS dressed FROM ${table}`,
  );
  const example = kinds.find((kind) => !numbers.includes(kind))?.examples[0];
  if (example !== undefined) {
    const column = amounts[0]?.column.name ?? '';
    plan.warnings.push(
      message('textInNumbers', { column, count: all.cells - sum(numbers), example: example.slice(0, 60) }),
    );
  }
  return {
    points: sum(numbers.filter((kind) => !kind.comma)),
    commas: sum(numbers.filter((kind) => !kind.point)),
    ambiguous: numbers.find((kind) => kind.ambiguous)?.examples ?? null,
    dressed: all.dressed,
    labels,
    mark: 'point',
  };
}

const markShown = ({ points, commas }: Pick<Spelling, 'points' | 'commas'>): DecimalMark | undefined =>
  points > 0 === commas > 0 ? undefined : points > 0 ? 'point' : 'comma';

/** Settles each amount's decimal mark from all of its cells, or asks. Columns of periods count as one. */
export async function surveyNumbers(reader: TableReader): Promise<Map<AmountRole, Spelling>> {
  const { slots, options, remembered, layout, questions, table } = reader.plan;
  const amountsOf = (role: AmountRole): Amount[] => slots.flatMap(({ amounts }) => amounts[role] ?? []);
  const spellings = new Map<AmountRole, Spelling>();
  for (const role of AMOUNT_ROLES)
    if (amountsOf(role).length > 0) spellings.set(role, await survey(reader, role, amountsOf(role)));

  // Publishers write points, but a spreadsheet may have saved their file again with commas.
  const isResaved = [...spellings.values()].some(({ commas }) => commas > 0);
  const ofLayout =
    layout && !isResaved && (table.book.separator !== ';' || [...spellings.values()].some(({ points }) => points > 0))
      ? 'point'
      : undefined;
  for (const [role, spelling] of spellings) {
    const mark =
      options.decimal ?? markShown(spelling) ?? (layout && isResaved ? 'comma' : ofLayout) ?? remembered.decimal;
    if (mark) spelling.mark = mark;
    else if (spelling.ambiguous && !questions.some(({ kind }) => kind === 'decimal')) {
      const [column, examples] = [amountsOf(role)[0]?.column.name ?? '', spelling.ambiguous];
      const text = message('whichDecimalMark', { file: table.file.name, column, examples: examples.join('; ') });
      questions.push({
        kind: 'decimal',
        field: FIELD_OF_AMOUNT[role],
        column,
        examples,
        message: text,
        rows: [],
        answers: [],
      });
    }
  }
  return spellings;
}

/** The currency or unit that stands in the cell itself. `parts` is the cell's `partsSql`. */
export function labelSql(parts: string, { labels }: Spelling): string {
  const cases = [...labels].map(([label, meaning]) => `WHEN ${textLiteral(label)} THEN ${textLiteral(meaning)}`);
  return cases.length > 0 ? `CASE ${parts}.label ${cases.join(' ')} END` : 'NULL::VARCHAR';
}

/** The cell's number, before any scale. */
export function numberSql(cell: string, parts: string, spelling: Spelling): string {
  const bare = spelling.mark === 'point' ? cell : plainDigitsSql(cell, 'comma');
  const dressed = `WHEN ${parts}.label IS NULL OR ${labelSql(parts, spelling)} IS NOT NULL
    THEN ${plainDigitsSql(`${parts}.digits`, spelling.mark)}`;
  return decimalSql(
    `CASE WHEN ${isTyped(cell)} THEN ${cell}[2:] WHEN ${isPlainSql(cell)} THEN ${bare} ${spelling.dressed > 0 ? dressed : ''} END`,
  );
}
