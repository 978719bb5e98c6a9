import { IMPORT_LIMITS } from '../../../contract/data/imports/index.ts';
import { textLiteral } from '../../duckdb/index.ts';
import type { InputColumn } from '../../store/index.ts';
import { findColumn } from '../detect/given.ts';
import { AMOUNT_ROLES, isSpread, type Plan, type Slot } from '../detect/plan.ts';
import type { Scratch } from '../scratch.ts';
import { nextPlace, rowNoSql, STAGED, type WorkingColumn } from '../staging.ts';
import { readAmounts } from './amounts.ts';
import { readDates } from './dates.ts';
import { readDimensions } from './dimensions.ts';
import { readFlow } from './flows.ts';
import { keptColumns } from './kept-columns.ts';
import { fillMergedCells } from './merged-cells.ts';
import { fillOutline } from './outline.ts';
import { labelOfRowSql, splitsOfRowSql } from './sum-signs.ts';
import { cellSql, isNoteSql, ownCells, TableReader, textSql } from './table-reader.ts';

export interface Place {
  fileNo: number;
  sourceNo: number;
}

function rateSql({ options }: Plan): string {
  const cases = Object.entries(options.rate ?? {}).map(
    ([code, rate]) => `WHEN ${textLiteral(code)} THEN ${rate}::DOUBLE`,
  );
  return cases.length > 0 ? `CASE currency ${cases.join(' ')} END` : 'NULL';
}

function misshapenSql({ table, options, remembered, recalled }: Plan): string {
  const { overflowsAt, columns, book } = table;
  const unwanted = Object.entries({ ...remembered.only, ...options.only }).flatMap(([name, cell]) => {
    const column = findColumn(table, name);
    if (column && options.only?.[name] === undefined) (recalled.only ??= {})[name] = cell;
    return column
      ? [`WHEN ${textSql(`coalesce(c${column.index}, '')`)} <> ${textLiteral(cell)} THEN 'rowLeftOut'`]
      : [];
  });
  const beyond = columns.slice(overflowsAt ?? columns.length).map(({ index }) => `c${index}`);
  return `CASE WHEN line = ${book.cutLine ?? 0} THEN 'rowCutOff' WHEN ${isNoteSql(table)} THEN 'rowIsNote' ${unwanted.join(' ')}
    ${beyond.length > 0 ? `WHEN coalesce(${beyond.join(', ')}) IS NOT NULL THEN 'rowTooLong'` : ''} END`;
}

/** In halves, since a chain of two thousand terms would be nested too deeply. */
function sumSql(terms: string[]): string {
  const half = terms.length >> 1;
  return half === 0 ? (terms[0] ?? '0') : `(${sumSql(terms.slice(0, half))} + ${sumSql(terms.slice(half))})`;
}

/** Slots that differ only in their periods and columns, and so are read by one statement. */
function slotsAlike({ slots }: Plan): { slot: Slot; index: number }[][] {
  const shapeOf = ({ flow, amounts }: Slot): string =>
    JSON.stringify([
      flow,
      Object.entries(amounts).map(([role, { column, ...reading }]) => [role, reading, column.words.currency]),
    ]);
  return [
    ...Map.groupBy(
      slots.map((slot, index) => ({ slot, index })),
      ({ slot }) => shapeOf(slot),
    ).values(),
  ];
}

/** Gives each row of the grid once for each slot, with that slot's cells in columns of their own, which `slot` names. */
function unfolded(rows: string, own: { slot: Slot; index: number }[]): { rows: string; slot: Slot } {
  const [{ slot, index } = { slot: { amounts: {} }, index: 0 }] = own;
  if (own.length === 1) return { rows: `(SELECT *, ${index} AS the_slot, 1 AS the_nth FROM ${rows})`, slot };
  const roles = AMOUNT_ROLES.flatMap((role, at) => {
    const amount = slot.amounts[role];
    return amount
      ? [{ role, amount: { ...amount, column: { ...amount.column, index: IMPORT_LIMITS.columns * 2 + at } } }]
      : [];
  });
  const each = (sql: (one: (typeof own)[number], at: number) => string | number): string =>
    `unnest([${own.map(sql).join(', ')}])`;
  const cells = roles.map(
    ({ role, amount }) =>
      `${each((one) => `c${one.slot.amounts[role]?.column.index ?? 0}`)} AS c${amount.column.index}`,
  );
  return {
    rows: `(SELECT *, ${[...cells, `${each((one) => one.index)} AS the_slot`, `${each((_, at) => at + 1)} AS the_nth`].join(', ')} FROM ${rows})`,
    slot: { ...slot, amounts: Object.fromEntries(roles.map(({ role, amount }) => [role, amount])) },
  };
}

const amountCells = ({ amounts }: Slot): string[] => Object.values(amounts).map(({ column }) => `c${column.index}`);

/** What a query of records gives beside the staged columns. */
export const POSITION = 'the_slot, the_nth, grid_row, part_no';

/** The queries that turn a table's rows into records. None if reading its values raises a question. */
export async function recordQueries(reader: TableReader): Promise<string[]> {
  const { plan } = reader;
  const dateOf = await readDates(reader);
  const amountsOf = await readAmounts(reader);
  const flow = await readFlow(reader);
  if (plan.questions.length > 0) return [];
  const dimensions = await readDimensions(reader);
  plan.kept = await keptColumns(reader);
  const others = plan.kept.map(({ index }) => textSql(`c${index}`));
  const ofRow: Partial<Record<InputColumn | WorkingColumn, string>> = {
    ...dimensions,
    other_cells: 'row_others',
    label: 'row_label',
    filled_cells: 'row_filled',
    flow_level: `nullif(${flow.level}, 'whole')`,
    splits: await splitsOfRowSql(reader),
    problem: misshapenSql(plan),
  };

  const wholeRows = `(SELECT *, ${others.length > 0 ? `to_json([${others.join(', ')}])::VARCHAR` : 'NULL'} AS row_others,
      ${labelOfRowSql(plan)} AS row_label, ${sumSql(plan.table.columns.map(({ index }) => `(c${index} IS NOT NULL)::SMALLINT`))} AS row_filled
    FROM ${reader.cells.rows})`;

  return slotsAlike(plan).map((own) => {
    const { rows, slot } = unfolded(wholeRows, own);
    const dates = own.map((one) => dateOf(one.slot));
    const [date, precision, cell] = (['date', 'precision', 'cell'] as const).map((part) => {
      const all = dates.map((each) => each[part]);
      return new Set(all).size === 1 ? all[0] : `[${all.join(', ')}][the_nth]`;
    });
    const { layers, fields } = amountsOf(slot);
    const cells = amountCells(slot);
    const first = { ...ofRow, date, date_precision: precision, date_cell: cell };
    let query = `SELECT grid.*, coalesce(${slot.flow ? `'${slot.flow}'` : 'NULL'}, ${flow.flow}) AS the_flow,
        ${[...Object.entries(first).map(([name, sql]) => `${sql} AS "${name}"`), ...(layers[0] ?? [])].join(', ')}
      FROM ${rows} AS grid ${reader.joins.join(' ')}
      WHERE ${isSpread(plan) ? `coalesce(${cells.join(', ')}, NULL) IS NOT NULL` : 'true'}`;
    const last = Object.entries(fields).map(([name, sql]) => `${sql} AS "${name}"`);
    for (const layer of [...layers.slice(1), last]) query = `SELECT *, ${layer.join(', ')} FROM (${query})`;
    const kept = [...Object.keys(first), ...Object.keys(fields)].filter(
      (name) => !['problem', 'date_cell'].includes(name),
    );
    const flowCell = plan.sources.flow ? cellSql(plan.sources.flow) : 'NULL';
    return `SELECT ${kept.map((name) => `"${name}"`).join(', ')}, line, the_flow AS flow, ${POSITION}, ${rateSql(plan)} AS import_rate,
        coalesce(problem, CASE WHEN date IS NULL THEN 'rowWithoutDate'
          WHEN the_flow IS NULL AND flow_level IS NULL THEN 'rowWithoutFlow'
          WHEN coalesce(value_usd, value, weight_kg, quantity) IS NULL THEN 'rowWithoutAmount' END) AS problem,
        CASE WHEN date IS NULL THEN left(${textSql('date_cell')}, 100) WHEN the_flow IS NULL THEN left(${flowCell}, 100) END AS problem_cell
      FROM (${query})`;
  });
}

/** Turns a table's rows into staged records, unless reading its values raises a question. */
export async function stageTable(scratch: Scratch, plan: Plan, { fileNo, sourceNo }: Place): Promise<void> {
  if (plan.questions.some(({ kind }) => kind === 'sheet')) return;
  await fillMergedCells(scratch, plan);
  await fillOutline(scratch, plan);
  const gridRows = await scratch.count(plan.table.grid.table);
  for (const query of await recordQueries(new TableReader(scratch, plan, ownCells(scratch, plan)))) {
    await scratch.run(
      `INSERT INTO ${STAGED} BY NAME SELECT * EXCLUDE (${POSITION}), ${fileNo} AS file_no, ${sourceNo} AS source_no,
         ${rowNoSql(String(fileNo), 'the_slot')} AS row_no, ${await nextPlace(scratch)} + (the_nth - 1) * ${gridRows}::BIGINT + grid_row AS place
       FROM (${query})`,
    );
  }
}
