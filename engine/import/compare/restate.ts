import { AppError } from '../../../contract/catalogue.ts';
import type { ImportReport } from '../../../contract/data/imports/index.ts';
import { yearOf } from '../../../contract/trade/periods.ts';
import { textLiteral } from '../../duckdb/index.ts';
import { IDS_PER_IMPORT, periodSql, recordsSql, refuseDamaged, type Part, type Snapshot } from '../../store/index.ts';
import type { Sheet } from '../plan-files.ts';
import type { Scratch } from '../scratch.ts';
import { setAside, STAGED } from '../staging.ts';
import { countRows } from '../summary.ts';
import { findDuplicates } from './duplicates.ts';
import type { Settlement } from './settle.ts';

/** Files that are known to be all that a source says of some parts, so that no overlap needs to be guessed or asked. */
export interface Restating {
  dataset: string;
  /** The built-in layout that the files must have. */
  layout: string;
  parts: Part[];
  /** Earlier parts that these stand in for, such as a year whose months have come. */
  superseded: (Part & { importId: number })[];
  /** The code that each file answers for, by its key. */
  codes: Map<string, string>;
  /** It is worth an import even if it changes no record, as a period with no trade is. */
  hasNewParts: boolean;
  /** What the report says where there is no file. */
  skipped: ImportReport['skipped'];
}

const PART = { reporter: 'VARCHAR', flow: 'VARCHAR', period: 'VARCHAR', hs: 'VARCHAR' };
const PERIOD = periodSql().text;
const rowOf = ({ reporter, flow, period, hs }: Part): string[] => [reporter, flow, period, hs];

async function withinParts(scratch: Scratch, parts: Part[]): Promise<(records: string) => string> {
  const table = await scratch.tableOf(PART, parts.map(rowOf));
  return (records) =>
    `(SELECT * EXCLUDE period FROM (SELECT *, ${PERIOD} AS period FROM ${records}) AS record SEMI JOIN ${table} AS part
      ON (record.reporter, record.flow, record.period) = (part.reporter, part.flow, part.period) AND starts_with(record.hs, part.hs))`;
}

/** Each part that lies within another, with the code of the narrowest such. */
function nestsAmong(parts: Part[]): string[][] {
  return [...Map.groupBy(parts, (part) => rowOf(part).slice(0, 3).join('/')).values()].flatMap((alike) => {
    const codes = alike.map(({ hs }) => hs).sort();
    return alike.flatMap((part) => {
      const outer = codes.findLast((code) => code !== part.hs && part.hs.startsWith(code));
      return outer ? [[...rowOf(part), outer]] : [];
    });
  });
}

/** Where both 0901 and 090111 were asked, the heading's rows keep only what the subheading's do not have. */
async function netNestedCodes(scratch: Scratch, sheets: Sheet[], { parts, codes }: Restating): Promise<void> {
  const nested = nestsAmong(parts);
  if (nested.length === 0) return;
  const nests = await scratch.tableOf({ ...PART, outer_hs: 'VARCHAR' }, nested);
  const files = await scratch.tableOf(
    { file_no: 'INTEGER', asked: 'VARCHAR' },
    sheets.map(({ fileNo, plan }) => [fileNo, codes.get(plan.table.file.key) ?? null]),
  );
  const [rows, rests] = [
    `(SELECT *, ${PERIOD} AS period FROM ${STAGED} JOIN ${files} USING (file_no))`,
    scratch.newName('rests'),
  ];
  const joined = `${rows} AS own JOIN ${nests} AS nest USING (reporter, flow, period)`;
  // A measure that some inner rows lack leaves the rest's unknown.
  const whole = (column: string): string => `CASE WHEN count(${column}) = count(*) THEN sum(${column}) END`;
  await scratch.run(
    `CREATE TABLE ${rests} AS WITH inside AS (
       SELECT reporter, flow, period, partner, outer_hs, sum(value_usd) AS value_usd, sum(value) AS value,
         ${whole('weight_kg')} AS weight_kg, ${whole('quantity')} AS quantity,
         CASE WHEN min(unit) = max(unit) THEN min(unit) END AS unit
       FROM ${joined} WHERE asked = nest.hs GROUP BY reporter, flow, period, partner, outer_hs)
     SELECT row_no, own.value_usd - coalesce(inside.value_usd, 0) AS value_usd, own.value - coalesce(inside.value, 0) AS value,
       CASE WHEN own.weight_kg > inside.weight_kg THEN own.weight_kg - inside.weight_kg END AS weight_kg,
       CASE WHEN own.unit = inside.unit AND own.quantity > inside.quantity THEN own.quantity - inside.quantity END AS quantity
     FROM ${rows} AS own JOIN inside ON (own.reporter, own.flow, own.period, asked, own.hs) = (inside.reporter, inside.flow, inside.period, outer_hs, outer_hs)
       AND own.partner IS NOT DISTINCT FROM inside.partner
     QUALIFY row_number() OVER (PARTITION BY own.reporter, own.flow, own.period, asked, own.partner
       ORDER BY coalesce(own.value_usd, own.value) DESC, row_no) = 1`,
  );
  await setAside(
    scratch,
    `row_no IN (SELECT row_no FROM ${rests} WHERE coalesce(value_usd, value, 0) < 0.005
       UNION ALL SELECT row_no FROM ${joined} WHERE asked = outer_hs AND starts_with(own.hs, nest.hs))`,
    'totals',
    'rowInFinerCodes',
  );
  await scratch.run(
    `UPDATE ${STAGED} SET value_usd = rest.value_usd, value = rest.value, weight_kg = rest.weight_kg, quantity = rest.quantity
     FROM ${rests} AS rest WHERE rest.row_no = ${STAGED}.row_no`,
  );
}

async function storedOf(snapshot: Snapshot, dataset: string, parts: Part[]): Promise<string> {
  const periods = new Set(parts.map(({ period }) => period));
  const segments = snapshot.segments.filter(({ coverage }) =>
    coverage.some((span) => span.dataset === dataset && periods.has(span.period)),
  );
  const records = recordsSql(snapshot, segments);
  await refuseDamaged(records);
  const [first = '0001'] = [...periods].sort();
  return `(FROM ${records.text} WHERE dataset = ${textLiteral(dataset)} AND year(date) >= ${yearOf(first)})`;
}

/** Leaves the staged rows that are new, and retires the parts' stored records that the source no longer has. */
export async function restate(
  scratch: Scratch,
  snapshot: Snapshot,
  sheets: Sheet[],
  restating: Restating,
): Promise<Settlement> {
  const { dataset, parts, superseded } = restating;
  if (sheets.some(({ plan }) => plan.layout?.name !== restating.layout))
    throw new AppError('sourceUnexpected', { source: dataset, detail: 'unknown columns' });
  const within = await withinParts(scratch, parts);
  // No later answer would replace such a row, so it would come to count twice.
  if ((await scratch.count(within(STAGED))) < (await scratch.count(STAGED)))
    throw new AppError('sourceUnexpected', { source: dataset, detail: 'rows that were not asked for' });
  await scratch.run(`UPDATE ${STAGED} SET dataset = ${textLiteral(dataset)}`);
  await netNestedCodes(scratch, sheets, restating);

  const all = [...parts, ...superseded];
  const stored = (await withinParts(scratch, all))(await storedOf(snapshot, dataset, all));
  const duplicates = await findDuplicates(scratch, stored);
  const retiring = scratch.newName('retiring');
  await scratch.run(`CREATE TABLE ${retiring} AS SELECT id FROM ${stored} ANTI JOIN ${duplicates} ON id = original`);
  await setAside(scratch, `row_no IN (SELECT row_no FROM ${duplicates})`, 'duplicate', 'duplicateRow');

  const counts = await countRows(scratch);
  const replaced = await scratch.count(retiring);
  const [first] = counts.values();
  if (first) first.replaced = replaced;
  const relied = await scratch.rows<{ id: number }>(
    `SELECT DISTINCT (original // ${IDS_PER_IMPORT})::INTEGER AS id FROM ${duplicates} WHERE original > 0`,
  );
  const isNew = !snapshot.fetched.some((own) => own.dataset === dataset);
  return {
    datasets: new Map(sheets.map(({ fileNo }) => [fileNo, { name: dataset, isNew, others: [] }])),
    counts,
    overlap: null,
    isSettled: true,
    retiring: replaced > 0 ? retiring : undefined,
    carried: undefined,
    dependsOn: [...relied.map(({ id }) => id), ...superseded.map(({ importId }) => importId)],
  };
}
