import type { LikeGoods } from '../../../contract/trade/like-goods.ts';
import { groupingKey } from './dimensions.ts';

/** The first of these that a record states. */
const NAMED_BY: Record<LikeGoods, string[]> = {
  hs: ['hs', 'description', 'product'],
  hs6: [groupingKey('hs6'), 'description', 'product'],
  hs4: [groupingKey('hs4'), 'description', 'product'],
  description: [`nullif(concat_ws(' · ', hs, description), '')`, 'product'],
  product: ['product', 'hs', 'description'],
  partner: ['hs', 'description', 'product'],
};

/** What people read for a record's goods, over the columns of `Reader.records`. NULL where it names none. */
export function likeGoodsName(like: LikeGoods): string {
  return `coalesce(${NAMED_BY[like].join(', ')})`;
}

/** A text, never NULL, that is equal for records of like goods. Over the columns of `Reader.records`. */
export function likeGoodsKey(like: LikeGoods): string {
  // The tag keeps a description apart from a code or a product that reads the same.
  const goods = NAMED_BY[like].map((column, tag) => `'${tag}' || ${column}`);
  const shared = ['reporter', 'flow', ...(like === 'partner' ? ['partner'] : [])];
  return `concat(${shared.map((column) => `${column}, chr(31)`).join(', ')}, coalesce(${goods.join(', ')}))`;
}
