import { z } from 'zod';
import type { Translated } from '../core/messages.ts';

/** Which records count as like goods when prices are compared. They always share reporter and flow. */
export const LIKE_GOODS = ['hs', 'hs6', 'hs4', 'description', 'product', 'partner'] as const;
export const likeGoodsSchema = z.enum(LIKE_GOODS);
export type LikeGoods = z.infer<typeof likeGoodsSchema>;

export const DEFAULT_LIKE_GOODS: LikeGoods = 'hs';

export const LIKE_GOODS_LABELS: Record<LikeGoods, Translated> = {
  hs: { en: 'Same HS code', zh: '海关编码相同' },
  hs6: { en: 'Same HS subheading', zh: 'HS 子目相同' },
  hs4: { en: 'Same HS heading', zh: 'HS 品目相同' },
  description: { en: 'Same HS code and description', zh: '海关编码和规格描述相同' },
  product: { en: 'Same product', zh: '产品相同' },
  partner: { en: 'Same HS code and partner', zh: '海关编码和贸易伙伴相同' },
};

export const LIKE_GOODS_RULE: Translated = {
  en: 'Like goods share reporter and flow. Without a code they go by the description, and without that by the product.',
  zh: '同类货物的申报国和进出口方向相同。没有编码时按规格描述归类，没有规格描述时按产品归类。',
};
