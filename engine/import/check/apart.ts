import type { Answer } from '../../../contract/data/imports/index.ts';
import { hasRole, type Plan } from '../detect/plan.ts';
import type { Column } from '../detect/table.ts';
import { surelyIs } from '../detect/value-kinds.ts';
import { answer, ask, meaningOf } from '../detect/questions.ts';
import { rowsAt } from '../rows/examples.ts';
import { splittingColumns } from '../rows/sum-signs.ts';
import { setAside } from '../staging.ts';
import { markedRowsOf, type Marks } from './marks.ts';
import { MAIN_KEYS, rowsOf, TOLERANCE, type Statistics } from './statistics.ts';

const MAX_CHOICES = 4;

const isToldToAdd = (plan: Plan, name: string): boolean =>
  plan.options.repeats === 'add' || meaningOf(plan, 'rows', name) === 'add';
const addAnswer = (name: string): Answer => answer('answerAddParts', {}, { means: { [`rows:${name}`]: 'add' } });

function mapAnswers(plan: Plan, column: Column): Answer[] {
  const isFree = (field: 'reporter' | 'partner' | 'product' | 'description'): boolean =>
    !hasRole(plan, field) && plan.options.map?.[field] !== null;
  const fields = surelyIs(column, 'country')
    ? (['reporter', 'partner'] as const)
    : (['product', 'description'] as const);
  const field = column.words.tags.has('currency') ? undefined : fields.find(isFree);
  const codes = {
    reporter: 'answerReporterIs',
    partner: 'answerPartnerIs',
    product: 'answerGoodsAre',
    description: 'answerGoodsAre',
  } as const;
  return field ? [answer(codes[field], { column: column.name }, { map: { [field]: column.name } })] : [];
}

/** Rows that nothing but their figures tells apart are lines of one trade, unless they stand in blocks or add up to one of them. */
async function checkBareRows(statistics: Statistics, rows: string, cell: string): Promise<void> {
  const { scratch, plan } = statistics;
  const groups = `(SELECT count(*) AS copies, max(line) - min(line) AS spread, [min(line), max(line)] AS lines, arg_max(row_no, amount) AS largest,
      count(*) > 2 AND max(amount) > 0 AND abs(sum(amount) - 2 * max(amount)) <= max(amount) * 1e-4 AS holds_sum
    FROM ${rows} GROUP BY ${cell})`;
  const { all, shared, sums, far, sizes, lines } = await scratch.row<
    Record<'all' | 'shared' | 'sums' | 'far' | 'sizes', number> & { lines: number[] | null }
  >(
    `SELECT count(*)::DOUBLE AS "all", count(*) FILTER (copies > 1)::DOUBLE AS shared, count(*) FILTER (holds_sum)::DOUBLE AS sums,
       count(*) FILTER (spread > copies)::DOUBLE AS far, count(DISTINCT copies)::DOUBLE AS sizes, min(lines) FILTER (copies > 1) AS lines FROM ${groups}`,
  );
  if (sums > 1 && sums >= shared * 0.8)
    await setAside(scratch, `row_no IN (SELECT largest FROM ${groups} WHERE holds_sum)`, 'totals', 'totalOfParts');
  else if (lines && all > 2 && far >= all * 0.8 && sizes <= 2 && !isToldToAdd(plan, 'blocks')) {
    const examples = await rowsAt(scratch, plan, lines.join(', '));
    ask(plan, 'blocksUnlabelled', {}, { kind: 'apart', rows: examples, answers: [addAnswer('blocks')] });
  }
}

/** Rows that agree in every mapped field differ in some other column. `settled` are columns whose rows proved to be parts. */
export async function checkWhatTellsApart(statistics: Statistics, marks: Marks, settled: Column[]): Promise<void> {
  const { scratch, plan } = statistics;
  if (plan.layout?.addsUp) return;
  const parts = [...settled, ...splittingColumns(plan)];
  const isKnown = ({ column, isMapped }: Marks['columns'][number]): boolean =>
    isMapped || parts.includes(column) || isToldToAdd(plan, column.name);
  const rows = `(FROM ${markedRowsOf(statistics, marks)} WHERE coalesce(amount, 1) <> 0)`;
  const cell = `hash(${[...MAIN_KEYS, 'flow_level', 'unit', ...marks.columns.filter(isKnown).map(({ key }) => key)].join(', ')})`;
  for (const { column, key } of marks.columns.filter((each) => !isKnown(each))) {
    const shared = `(FROM ${rows} QUALIFY min(${key}) OVER (PARTITION BY ${cell}) <> max(${key}) OVER (PARTITION BY ${cell}))`;
    const values = await scratch.rows<{ cell: string; amount: number }>(
      `SELECT ${key} AS cell, coalesce(sum(amount), 0) AS amount FROM ${shared} GROUP BY ALL ORDER BY min(line) LIMIT ${MAX_CHOICES + 1}`,
    );
    if (values.length === 0) continue;
    const only =
      values.length > MAX_CHOICES
        ? []
        : values.map((value) => answer('answerOnly', { name: value.cell }, { only: { [column.name]: value.cell } }));
    // The same trade told twice, as adjusted and not, comes to nearly the same.
    const amounts = values.map(({ amount }) => amount);
    const isRetold =
      column.words.tags.has('currency') || Math.min(...amounts) > Math.max(...amounts) * (1 - 20 * TOLERANCE);
    const adding = [...mapAnswers(plan, column), addAnswer(column.name)];
    const examples = await rowsAt(
      scratch,
      plan,
      `SELECT line FROM ${shared} ORDER BY min(line) OVER (PARTITION BY ${cell}), ${cell}, line LIMIT 4`,
    );
    const answers = isRetold ? [...only, ...adding] : [...adding, ...only];
    ask(
      plan,
      'rowsDifferIn',
      { examples: values.map((value) => value.cell).join('; ') },
      { kind: 'apart', column: column.name, examples: values.map((value) => value.cell), rows: examples, answers },
    );
    return;
  }
  await checkBareRows(statistics, rows, cell);
}

/** Whether tables of one file give the same keys, and so may be the same trade. If so it asks, unless told to add them. */
export async function tablesOverlap(all: Statistics, plans: Plan[]): Promise<boolean> {
  const keys = [...MAIN_KEYS, 'product', 'description', 'port', 'transport', 'trade_mode', 'origin_place'];
  const { shared, cells } = await all.scratch.row<{ shared: number; cells: number }>(
    `SELECT count(*) FILTER (tables > 1)::DOUBLE AS shared, count(*)::DOUBLE AS cells
     FROM (SELECT count(DISTINCT file_no) AS tables FROM ${rowsOf(all)} WHERE amount <> 0 GROUP BY ${keys.join(', ')})`,
  );
  if (shared <= cells * TOLERANCE) return false;
  if (plans.some((plan) => isToldToAdd(plan, 'tables'))) return true;
  const choices = plans.map(({ table, measure }) => {
    if (plans.some((other) => other.table.sheet !== table.sheet))
      return answer('answerOnly', { name: table.sheet ?? '' }, { sheet: table.sheet ?? '' });
    if (measure) return answer('answerOnly', { name: measure.cell }, { only: { [measure.column.name]: measure.cell } });
    return answer('answerOnlyTable', { line: table.header.line }, { table: table.header.line });
  });
  const names = plans.map(
    ({ table, measure }) =>
      measure?.name ?? (table.isStacked ? table.header.titles.at(-1) : table.sheet) ?? String(table.header.line),
  );
  ask(
    all.plan,
    'tablesOverlap',
    { names: names.slice(0, 10).join('; ') },
    { kind: 'sheet', answers: [...choices.slice(0, 12), addAnswer('tables')] },
  );
  return true;
}
