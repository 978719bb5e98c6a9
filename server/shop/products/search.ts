import { hash } from 'node:crypto';
import { sql } from 'kysely';
import type { PRODUCT_SORTS } from '../../../contract/shop/products/index.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { contains, inBatches, type Db } from '../../db/index.ts';
import { findCodes } from '../../../engine/codes/index.ts';
import { countEach } from '../../../engine/query/index.ts';
import type { Workspace } from '../../workspace.ts';
import type { SearchWord } from './search-words.ts';
import { askStore, recordsOf } from './stock.ts';

const TIMES_SOLD = sql`(select count(*) from order_lines join orders on orders.id = order_id where product_id = products.id and orders.status = 'paid' and orders.type = 'official' and refunded_at is null)`;
const LEAST_PRICE = sql`(select min(coalesce(monthly, quarterly, half_year, annual)) from product_prices where product_id = products.id and tier = 'list')`;

export const onSale = (db: Db) =>
  db.selectFrom('products').selectAll('products').where('products.status', '=', 'onSale');
type Products = ReturnType<typeof onSale>;

/** A code finds the products under it, and the products that it falls under. */
function matchesCode(word: string) {
  const code = /^\d[\d.]*$/.test(word) ? word.replaceAll('.', '').slice(0, 12) : '';
  if (code.length < 2) return [];
  const above = Array.from({ length: code.length - 2 }, (_, index) => `"${code.slice(0, index + 2)}"`);
  return [`"${code}`, ...above].map((text) => contains('hs', text));
}

/** A product is also found by a name of one of its codes, or of a code above it. */
function matchesName(word: string) {
  const named = /^[\d.]+$/.test(word) ? [] : findCodes(word).filter(({ isWhole }) => isWhole);
  return named.map(({ code }) => contains('hs', `"${code}`));
}

/** The products on sale that have records in this market. */
async function stockedIn(workspace: Workspace, market: Filter): Promise<number[]> {
  const ids: number[] = [];
  for (const products of inBatches(await onSale(workspace.db).orderBy('id').execute())) {
    const filters = products.map((product) => recordsOf(product));
    const question = ['stocked', market, hash('sha256', JSON.stringify(filters))];
    const counts = await askStore(workspace, question, (reader) => countEach(reader, market, filters));
    ids.push(...products.filter((_product, index) => counts[index]).map(({ id }) => id));
  }
  return ids;
}

/** The products on sale in which every word is found. */
export async function matching(workspace: Workspace, words: SearchWord[]): Promise<Products> {
  let query = onSale(workspace.db);
  for (const { text, market } of words) {
    const columns = /^[\d.]+$/.test(text) ? ['name_en', 'name_zh'] : ['name_en', 'name_zh', 'cas', 'keywords'];
    const stocked = market ? await stockedIn(workspace, market) : [];
    query = query.where((row) =>
      row.or([
        ...columns.map((column) => contains(column, text)),
        ...matchesCode(text),
        ...matchesName(text),
        row('products.id', 'in', [0, ...stocked]),
      ]),
    );
  }
  return query;
}

export function sorted(query: Products, sort: (typeof PRODUCT_SORTS)[number]): Products {
  const ordered = {
    popular: query.orderBy('hot', 'desc').orderBy(TIMES_SOLD, 'desc'),
    name: query.orderBy(sql`lower(name_en)`),
    price: query.orderBy(LEAST_PRICE, (item) => item.asc().nullsLast()),
    newest: query.orderBy('products.id', 'desc'),
  };
  return ordered[sort].orderBy('products.id');
}
