import { textLiteral } from '../../duckdb/index.ts';
import { usedColumns, type Plan } from '../detect/plan.ts';
import type { Role } from '../layouts/roles.ts';
import type { Column } from '../detect/table.ts';
import { LABEL } from '../staging.ts';
import { SUM_PATTERN, TOTAL_PATTERN, UNSPLIT_PATTERN } from '../values/vocabulary.ts';
import type { TableReader } from './table-reader.ts';

/** Transport comes first, since its split is the one that is kept where several add up. */
const SPLIT_ROLES: Role[] = [
  'transport',
  'tradeMode',
  'transit',
  'port',
  'loadingPort',
  'dischargePort',
  'foreignPort',
  'originPlace',
];
export const BY_TRANSPORT = 1;
const MAX_SPLITS = 30;

/** One of `LABEL`, for a row of the grid. */
export function labelOfRowSql({ table, layout }: Plan): string {
  if (layout?.verbatim) return String(LABEL.none);
  const row = `concat_ws(chr(31), '', ${table.columns.map(({ index }) => `c${index}`).join(', ')}, '')`;
  const has = (pattern: string): string => `regexp_matches(${row}, ${textLiteral(`(?i)${pattern}`)})`;
  const loose = `\\x1f(${TOTAL_PATTERN})[\\x1f :：(]|[ (](${TOTAL_PATTERN})[:：)]?\\x1f|(合计|小计|总计|汇总)[:：]?\\x1f`;
  return `CASE WHEN NOT ${has(loose)} THEN ${LABEL.none}
    WHEN ${has(`\\x1f((${SUM_PATTERN}) ?[:：]?|(${TOTAL_PATTERN}) ?[:：])\\x1f`)} THEN ${LABEL.sure}
    WHEN ${has(`\\x1f(${TOTAL_PATTERN})\\x1f`)} THEN ${LABEL.exact} ELSE ${LABEL.loose} END`;
}

/** The columns that no field takes, and that somewhere say "all". */
export function splittingColumns(plan: Plan): Column[] {
  const used = usedColumns(plan);
  const unsplit = new RegExp(`^(${UNSPLIT_PATTERN})$`, 'i');
  return plan.layout
    ? []
    : plan.table.columns.filter(({ index, values }) => !used.has(index) && values.some((cell) => unsplit.test(cell)));
}

/** The `splits` of a row. Only a column that somewhere says "all" splits anything. */
export async function splitsOfRowSql({ plan, cells }: TableReader): Promise<string> {
  const { sources, layout } = plan;
  if (layout?.verbatim) return '0';
  const all = `(?i)${UNSPLIT_PATTERN}|world|w00${layout?.unsplit === undefined ? '' : `|${layout.unsplit}`}`;
  const saysAll = ({ index }: Column): string => `regexp_full_match(coalesce(c${index}, ''), ${textLiteral(all)})`;
  const columns = [...SPLIT_ROLES.map((role) => sources[role]?.column), ...splittingColumns(plan)].slice(0, MAX_SPLITS);
  if (!columns.some(Boolean)) return '0';
  const [found] = await cells.ask<{ splitting: boolean[] }>(
    `SELECT part_no, [${columns.map((column) => (column ? `bool_or(${saysAll(column)})` : 'false')).join(', ')}] AS splitting
     FROM ${cells.rows} GROUP BY part_no`,
  );
  const bits = columns.flatMap((column, bit) =>
    column && found?.splitting[bit] ? [`CASE WHEN ${saysAll(column)} THEN 0 ELSE ${2 ** bit} END`] : [],
  );
  return bits.join(' + ') || '0';
}
