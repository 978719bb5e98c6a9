import { WORLD } from '../../../contract/trade/fields.ts';
import { answer, ask } from '../detect/questions.ts';
import { rowsAt } from '../rows/examples.ts';
import { setAside } from '../staging.ts';
import { placeOf } from '../values/places.ts';
import { isSerial } from './marks.ts';
import { MAIN_KEYS, rowsOf, type Statistics } from './statistics.ts';
import { distinctOf } from './totals/axes.ts';

/** What the file's own totals say of the repeated rows, if they speak of most of them with one voice. */
async function choiceByTotals(statistics: Statistics, repeats: string): Promise<'once' | 'add' | undefined> {
  const { scratch } = statistics;
  const rows = rowsOf(statistics);
  const partners = await distinctOf(statistics, rows, 'partner');
  const groups = partners.filter((name) => name && !['country', 'residual'].includes(placeOf(name).kind));
  const others = await scratch.tableOf(
    { name: 'VARCHAR' },
    groups.map((name) => [name]),
  );
  const sides = [
    { key: 'partner', isTotal: `partner = '${WORLD}'`, isMember: `partner NOT IN (FROM ${others})` },
    { key: 'goods', isTotal: `goods = ''`, isMember: `goods <> ''` },
  ];
  for (const { key, isTotal, isMember } of sides) {
    const { cells, once, added } = await scratch.row<Record<'cells' | 'once' | 'added', number>>(
      `SELECT count(*)::DOUBLE AS cells, count(*) FILTER (total - parts < -again / 2)::DOUBLE AS once,
         count(*) FILTER (abs(total - parts) < again / 4)::DOUBLE AS added
       FROM (SELECT max(amount) FILTER (${isTotal}) AS total, sum(amount) FILTER (${isMember}) AS parts,
           sum(amount) FILTER (${isMember} AND line IN (SELECT line FROM ${repeats})) AS again
         FROM ${rows} GROUP BY ${MAIN_KEYS.filter((each) => each !== key).join(', ')}) WHERE again > 0`,
    );
    if (once > cells / 2 && added < cells / 10) return 'once';
    if (added > cells / 2 && once < cells / 10) return 'add';
  }
  return undefined;
}

/** Rows of statistics that agree in every cell are one row given twice, or several shipments. */
export async function settleRepeats(statistics: Statistics): Promise<void> {
  const { scratch, plan } = statistics;
  const { table, options, remembered, layout } = plan;
  const repeats = scratch.newName('repeats');
  const cells = table.columns.filter((column) => !isSerial(column)).map(({ index }) => `coalesce(c${index}, '')`);
  await scratch.run(
    `CREATE TABLE ${repeats} AS SELECT line, min(line) OVER (PARTITION BY md5_number(concat_ws(chr(31), ${cells.join(', ')}))) AS first
     FROM ${table.grid.table} WHERE line IN (SELECT line FROM ${rowsOf(statistics)} WHERE coalesce(amount, 1) <> 0) QUALIFY line > first`,
  );
  const count = await scratch.count(repeats);
  if (count === 0) return;
  const known = options.repeats ?? layout?.repeats ?? (await choiceByTotals(statistics, repeats));
  const choice = known ?? remembered.repeats;
  if (choice && !known) plan.recalled.repeats = choice;
  if (choice === 'once')
    await setAside(
      scratch,
      `file_no = ${statistics.fileNos.join()} AND line IN (SELECT line FROM ${repeats})`,
      'totals',
      'repeatedRow',
    );
  if (choice) return;
  const rows = await rowsAt(scratch, plan, `SELECT unnest([first, line]) FROM (FROM ${repeats} ORDER BY line LIMIT 3)`);
  const answers = [answer('answerOnce', {}, { repeats: 'once' }), answer('answerAddRepeats', {}, { repeats: 'add' })];
  ask(plan, 'rowsRepeat', { count }, { kind: 'repeats', rows, answers });
}
