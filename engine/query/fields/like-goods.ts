import type { LikeGoods } from '../../../contract/trade/like-goods.ts';
import { sql, type Sql } from '../../sql/index.ts';
import { groupingKey } from './dimensions.ts';

const [HS, DESCRIPTION, PRODUCT] = [sql.column('hs'), sql.column('description'), sql.column('product')];

/** The first of these that a record states. */
const NAMED_BY: Record<LikeGoods, Sql[]> = {
  hs: [HS, DESCRIPTION, PRODUCT],
  hs6: [groupingKey('hs6'), DESCRIPTION, PRODUCT],
  hs4: [groupingKey('hs4'), DESCRIPTION, PRODUCT],
  description: [sql`nullif(concat_ws(' · ', ${HS}, ${DESCRIPTION}), '')`, PRODUCT],
  product: [PRODUCT, HS, DESCRIPTION],
  partner: [HS, DESCRIPTION, PRODUCT],
};

/** What people read for a record's goods, over the columns of `heldRecords`. NULL where it names none. */
export function likeGoodsName(like: LikeGoods): Sql {
  return sql`coalesce(${NAMED_BY[like]})`;
}

/** A text, never NULL, that is equal for records of like goods. Over the columns of `heldRecords`. */
export function likeGoodsKey(like: LikeGoods): Sql {
  // The tag keeps a description apart from a code or a product that reads the same.
  const goods = NAMED_BY[like].map((column, tag) => sql`${sql.literal(String(tag))} || ${column}`);
  const shared = ['reporter', 'flow', ...(like === 'partner' ? ['partner'] : [])].map(sql.column);
  return sql`concat(${shared.map((column) => sql`${column}, chr(31)`)}, coalesce(${goods}))`;
}
