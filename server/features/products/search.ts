import { sql } from 'kysely';
import type { PRODUCT_SORTS } from '../../../contract/products/index.ts';
import { contains, type Db } from '../../db/index.ts';

const TIMES_SOLD = sql`(select count(*) from order_lines join orders on orders.id = order_id where product_id = products.id and orders.status = 'paid' and orders.type = 'official' and refunded_at is null)`;
const LEAST_PRICE = sql`(select min(coalesce(monthly, quarterly, half_year, annual)) from product_prices where product_id = products.id and tier = 'list')`;
const MAX_WORDS = 8;

export const onSale = (db: Db) =>
  db.selectFrom('products').selectAll('products').where('products.status', '=', 'onSale');
type Products = ReturnType<typeof onSale>;

/** A code finds the products under it, and the products that it falls under. */
function matchesCode(word: string) {
  const digits = word.normalize('NFKC');
  const code = /^\d[\d.]*$/.test(digits) ? digits.replaceAll('.', '').slice(0, 12) : '';
  if (code.length < 2) return [];
  const above = Array.from({ length: code.length - 2 }, (_, index) => `"${code.slice(0, index + 2)}"`);
  return [`"${code}`, ...above].map((text) => contains('hs', text));
}

/** Every word must be found. */
export function matching(query: Products, keyword: string): Products {
  const words = keyword
    .split(/\s+/)
    .filter((word) => word && !/^(hs|cas)$/i.test(word))
    .slice(0, MAX_WORDS);
  const columnsFor = (word: string): string[] =>
    /^[\d.]+$/.test(word) ? ['name_en', 'name_zh'] : ['name_en', 'name_zh', 'cas', 'keywords'];
  return words.reduce(
    (narrowed, word) =>
      narrowed.where((row) =>
        row.or([...columnsFor(word).map((column) => contains(column, word)), ...matchesCode(word)]),
      ),
    query,
  );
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
