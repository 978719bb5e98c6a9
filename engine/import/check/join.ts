import type { Scratch } from '../scratch.ts';
import { ASIDE, sameSql, STAGED } from '../staging.ts';

const KEYS = [
  'date',
  'date_precision',
  'flow',
  'reporter',
  'partner',
  'transit',
  'hs',
  'product',
  'description',
  'importer',
  'exporter',
  'manufacturer',
  'port',
  'foreign_port',
  'origin_place',
  'transport',
  'trade_mode',
  'reference',
];

/**
 * Gives the weights and quantities of one sheet to the rows with the same keys in others. Returns whether any of its
 * rows found none, or were rejected, and so need a report of their own.
 */
export async function joinMeasure(scratch: Scratch, mainFileNos: number[], fileNo: number): Promise<boolean> {
  const numbered = (fileNos: number[]): string =>
    `(SELECT *, row_number() OVER (PARTITION BY ${KEYS.join(', ')} ORDER BY row_no) AS nth
      FROM ${STAGED} WHERE file_no IN (${fileNos.join(', ')}))`;
  const pairs = scratch.newName('pairs');
  await scratch.run(
    `CREATE TABLE ${pairs} AS SELECT own.row_no AS main_row, joined.row_no AS joined_row, joined.quantity, joined.unit, joined.weight_kg
     FROM ${numbered(mainFileNos)} AS own JOIN ${numbered([fileNo])} AS joined ON ${sameSql([...KEYS, 'nth'], 'own', 'joined')}`,
  );
  await scratch.run(
    `UPDATE ${STAGED} AS own SET quantity = coalesce(own.quantity, pair.quantity),
       unit = CASE WHEN own.quantity IS NULL THEN pair.unit ELSE own.unit END,
       weight_kg = CASE WHEN pair.quantity IS NULL THEN coalesce(pair.weight_kg, own.weight_kg) ELSE coalesce(own.weight_kg, pair.weight_kg) END
     FROM ${pairs} AS pair WHERE own.row_no = pair.main_row`,
  );
  await scratch.run(`DELETE FROM ${STAGED} WHERE row_no IN (SELECT joined_row FROM ${pairs})`);
  await scratch.run(`DELETE FROM ${ASIDE} WHERE file_no = ${fileNo} AND kind = 'totals'`);
  return (
    (await scratch.count(
      `(SELECT file_no FROM ${STAGED} UNION ALL SELECT file_no FROM ${ASIDE}) WHERE file_no = ${fileNo}`,
    )) > 0
  );
}
