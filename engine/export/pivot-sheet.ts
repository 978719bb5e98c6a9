import type { PivotLayout } from '../../contract/trade/pivot.ts';
import { pivotTable, type Reader } from '../query/index.ts';
import { sheetOfRows, type Sheet } from './sheet.ts';
import type { TableRequest } from './table-sheet.ts';
import { wordingIn } from './wording.ts';

type PivotRequest = Pick<TableRequest, 'query' | 'language' | 'markFictional'> & { layout: PivotLayout };

export async function pivotSheet(
  reader: Reader,
  { query, layout, language, markFictional }: PivotRequest,
): Promise<Sheet> {
  const say = wordingIn(language);
  const { columns, rows } = await pivotTable(reader, { ...query, layout }, language);
  if (!markFictional) return sheetOfRows(reader, say('table'), columns, rows);
  return sheetOfRows(
    reader,
    say('table'),
    [...columns, { name: 'note', header: say('note'), kind: 'text', width: 24 }],
    rows.map((cells) => [...cells, say('fictional')]),
  );
}
