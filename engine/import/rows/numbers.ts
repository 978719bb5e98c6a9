import { message } from '../../../contract/catalogue.ts';
import type { DecimalMark, ImportField } from '../../../contract/data/imports/index.ts';
import { textLiteral } from '../../duckdb/index.ts';
import { AMOUNT_ROLES, type Amount, type AmountRole } from '../detect/plan.ts';
import { answer, ask } from '../detect/questions.ts';
import { knownCurrency } from '../values/currencies.ts';
import {
  decimalSql,
  factorOfSuffix,
  fitsMarkSql,
  isAmbiguousSql,
  isPlainSql,
  LARGEST,
  plainDigitsSql,
  scaledSql,
  splitNumberSql,
  WITHHELD_PATTERN,
} from '../values/numbers.ts';
import { BLANK_PATTERN } from '../values/text.ts';
import { kilogramsIn, knownUnit } from '../values/units.ts';
import { isNoteSql, type TableReader } from './table-reader.ts';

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
  /** The factor for each flag or scale that stands after some number. */
  suffixes: Map<string, number>;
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
  const { plan } = reader;
  const cells = amounts.map(({ column }) => `c${column.index}`);
  const [point, comma] = [fitsMarkSql('digits', 'point'), fitsMarkSql('digits', 'comma')];
  // Most cells are bare numbers that say the same, so one stands for them all.
  const alike = `SELECT part_no, CASE WHEN regexp_full_match(cell, '-?\\d+\\.(\\d\\d?|\\d{4,})') THEN '0.5' ELSE cell END AS cell, count(*) AS copies
    FROM (SELECT part_no, ${cells.length > 1 ? `unnest([${cells.join(', ')}])` : cells.join()} AS cell
      FROM ${reader.cells.rows} WHERE NOT ${isNoteSql(plan.table)})
    WHERE NOT regexp_full_match(cell, ${textLiteral(`(?i)-?\\d{1,22}|\\x01.*|na|: ?[zu]|${BLANK_PATTERN}`)}) GROUP BY ALL`;
  const spellings = `SELECT part_no, label, dressed, point, comma, ambiguous, regexp_full_match(cell, ${textLiteral(`(?i)${WITHHELD_PATTERN}`)}) AS withheld, sum(copies)::DOUBLE AS cells, min(cell, 3) AS examples FROM (
       SELECT part_no, cell, copies, parts.label AS label, parts IS NOT NULL AS dressed, coalesce(parts.digits, cell) AS digits,
         coalesce(abs(try_cast(digits AS DOUBLE)) < ${LARGEST}, true) AS fits,
         fits AND ${point} AS point, fits AND ${comma} AS comma, ${isAmbiguousSql('digits')} AS ambiguous
       FROM (SELECT *, ${partsSql('cell')} AS parts FROM (${alike})))
     GROUP BY ALL`;
  const kinds = await reader.cells.ask<{
    label: string | null;
    point: boolean;
    comma: boolean;
    ambiguous: boolean;
    withheld: boolean;
    cells: number;
    examples: string[];
    ofAllKinds: { cells: number; dressed: number };
  }>(
    `SELECT *, {cells: sum(cells) OVER own, dressed: sum(cells * dressed::INTEGER) OVER own} AS ofAllKinds
     FROM (${spellings}) WINDOW own AS (PARTITION BY part_no) ORDER BY cells DESC, examples`,
    MAX_LABELS,
  );
  const labels = new Map<string, string>();
  const suffixes = new Map<string, number>();
  for (const { label } of kinds) {
    const factor = label ? factorOfSuffix(label, FIELD_OF_AMOUNT[role].startsWith('value')) : undefined;
    // A weight's "u" is a flag, though a quantity's is a unit.
    const unit = label ? meaningOf(label, role) : undefined;
    const meaning = factor && FIELD_OF_AMOUNT[role] === 'weightKg' && !kilogramsIn(unit ?? null) ? undefined : unit;
    if (label && meaning) labels.set(label, meaning);
    else if (label && factor) suffixes.set(label, factor);
  }
  const numbers = kinds.filter(
    ({ label, point, comma }) => (point || comma) && (label === null || labels.has(label) || suffixes.has(label)),
  );
  const sum = (some: typeof kinds): number => some.reduce((total, kind) => total + kind.cells, 0);
  const all = kinds[0]?.ofAllKinds ?? { cells: 0, dressed: 0 };
  const column = amounts[0]?.column.name ?? '';
  const withheld = sum(kinds.filter((kind) => kind.withheld));
  if (withheld > 0) plan.warnings.push(message('amountsWithheld', { column, count: withheld }));
  const example = kinds.find((kind) => !numbers.includes(kind) && !kind.withheld)?.examples[0];
  if (example !== undefined) {
    plan.warnings.push(
      message('textInNumbers', { column, count: all.cells - sum(numbers) - withheld, example: example.slice(0, 60) }),
    );
  }
  return {
    points: sum(numbers.filter((kind) => !kind.comma)),
    commas: sum(numbers.filter((kind) => !kind.point)),
    ambiguous: numbers.find((kind) => kind.ambiguous)?.examples ?? null,
    dressed: all.dressed,
    labels,
    suffixes,
    mark: 'point',
  };
}

const markShown = ({ points, commas }: Pick<Spelling, 'points' | 'commas'>): DecimalMark | undefined =>
  points > 0 === commas > 0 ? undefined : points > 0 ? 'point' : 'comma';

/** Between commas, "604" beside "2,166" and no bare figure of four digits: the comma comes with the fourth digit. */
function groupsByCommas(amounts: Amount[], separator: string | undefined): boolean {
  const cells = amounts.flatMap(({ column }) => column.values);
  const count = (form: RegExp): number => cells.filter((cell) => form.test(cell)).length;
  return (
    separator === ',' && count(/^[1-9]\d{0,2}$/) >= 3 && count(/^[1-9]\d{0,2},\d{3}$/) >= 5 && count(/^\d{4}/) === 0
  );
}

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
    const known =
      options.decimal ??
      markShown(spelling) ??
      (groupsByCommas(amountsOf(role), table.book.separator) ? 'point' : undefined) ??
      (layout && isResaved ? 'comma' : ofLayout);
    const mark = known ?? remembered.decimal;
    if (mark && !known && spelling.ambiguous) reader.plan.recalled.decimal = mark;
    reader.plan.decimal ??= mark;
    if (mark) spelling.mark = mark;
    else if (spelling.ambiguous && !questions.some(({ kind }) => kind === 'decimal')) {
      const [column, examples] = [amountsOf(role)[0]?.column.name ?? '', spelling.ambiguous];
      const [example = ''] = examples;
      // Three digits after the mark are more often thousands.
      const marks = example.includes('.') ? (['comma', 'point'] as const) : (['point', 'comma'] as const);
      const answers = (example.includes('.') && table.book.separator === ',' ? marks.toReversed() : marks).map(
        (decimal) =>
          answer(
            example.includes(decimal === 'point' ? '.' : ',') ? 'answerFraction' : 'answerGrouped',
            { example },
            { decimal },
          ),
      );
      const asking = { kind: 'decimal', field: FIELD_OF_AMOUNT[role], column, examples, answers } as const;
      ask(reader.plan, 'whichDecimalMark', { examples: examples.join('; ') }, asking);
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
  const suffixes = [...spelling.suffixes];
  const isSuffix = suffixes.map(([suffix]) => ` OR ${parts}.label = ${textLiteral(suffix)}`).join('');
  const dressed = `WHEN ${parts}.label IS NULL OR ${labelSql(parts, spelling)} IS NOT NULL${isSuffix}
    THEN ${plainDigitsSql(`${parts}.digits`, spelling.mark)}`;
  const number = decimalSql(
    `CASE WHEN ${isTyped(cell)} THEN ${cell}[2:] WHEN ${isPlainSql(cell)} THEN ${bare} ${spelling.dressed > 0 ? dressed : ''} END`,
  );
  const scales = suffixes
    .filter(([, factor]) => factor !== 1)
    .map(([suffix, factor]) => `WHEN ${textLiteral(suffix)} THEN ${factor}`);
  return scales.length > 0 ? scaledSql(number, `CASE ${parts}.label ${scales.join(' ')} ELSE 1 END`) : number;
}
