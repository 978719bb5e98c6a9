import { message } from '../../../contract/catalogue.ts';
import { textLiteral } from '../../duckdb/index.ts';
import type { Plan } from '../detect/plan.ts';
import { ALL_GOODS, isNoHs, listNamed, readHsCodes, withoutSections } from '../values/hs.ts';
import { cellSql, textSql, type TableReader } from './table-reader.ts';

/** A header that says in so many words that its codes are the HS or a national tariff. */
const SAYS_HS = /hs|hts|ncm|\bsh\b|taric|tarif|gtip|вэд|arancel|warennummer|海关|税|세번/i;

/** The list that the file names for its codes, if that is not the HS. */
function otherListOf({ sources, table }: Plan): string | undefined {
  const label = sources.hs?.column?.label ?? '';
  const around = SAYS_HS.test(label)
    ? []
    : [label, sources.product?.column?.label ?? '', ...table.header.titles, table.sheet ?? ''];
  return around.some((line) => /\bHS\b|harmoni[sz]ed/i.test(line))
    ? undefined
    : around.flatMap((line) => listNamed(line) ?? [])[0];
}

/** A row's HS code and product. A code of another list is no HS code, and goes before the product's name instead. */
export async function readGoods(reader: TableReader, product: string): Promise<{ hs: string; product: string }> {
  const { plan } = reader;
  const { hs: source, classification } = plan.sources;
  if (!source) return { hs: 'NULL::VARCHAR', product };
  const cells = await reader.cellsOf(source);
  const { column } = source;
  const stripped = column && withoutSections(cells, column.words.number);
  const { codes, repaired } = readHsCodes(stripped ?? cells);
  const isDoubted = column && !SAYS_HS.test(column.label) && source.origin !== 'option' && !plan.layout;
  const list = otherListOf(plan) ?? (isDoubted && !stripped && isNoHs(cells) ? '' : undefined);
  const ofRow = await reader.translate(classification, (cell) => listNamed(cell, true));
  const lists = classification
    ? (await reader.cellsOf(classification)).flatMap((cell) => listNamed(cell, true) ?? [])
    : [];
  const [from, to = ''] = repaired[0] ?? [];
  if (stripped)
    plan.warnings.push(message('sectionsDropped', { column: column.name, from: cells[0] ?? '', to: codes[0] ?? '' }));
  else if (list !== undefined || lists.length > 0)
    plan.warnings.push(message('codesAreNotHs', { column: column?.name ?? '' }));
  else if (from) plan.warnings.push(message('hsRepaired', { count: repaired.length, from, to }));
  const code = `${await reader.join(
    cellSql(source),
    { code: 'VARCHAR' },
    cells.map((cell, index) => [cell, codes[index] ?? null]),
  )}.code`;
  if (list === undefined && lists.length === 0) return { hs: code, product };
  const own = list === undefined ? ofRow : textLiteral(list);
  const isOther = `${own} IS NOT NULL AND ${code} <> '${ALL_GOODS}'`;
  const name = plan.sources.product?.column === column ? 'NULL' : product;
  return {
    hs: `CASE WHEN (${isOther}) IS NOT TRUE THEN ${code} END`,
    product: `CASE WHEN ${isOther} THEN concat_ws(' ', nullif(${own}, ''), ${textSql(cellSql(source))}, ${name}) ELSE ${product} END`,
  };
}
