import { z } from 'zod';
import type { Translated } from '../core/messages.ts';
import { TEXTS } from '../texts/index.ts';

/** Which records count as like goods when prices are compared. They always share reporter and flow. */
export const LIKE_GOODS = ['hs', 'hs6', 'hs4', 'description', 'product', 'partner'] as const;
export const likeGoodsSchema = z.enum(LIKE_GOODS);
export type LikeGoods = z.infer<typeof likeGoodsSchema>;

export const DEFAULT_LIKE_GOODS: LikeGoods = 'hs';

export const LIKE_GOODS_LABELS: Record<LikeGoods, Translated> = TEXTS.trade.likeGoods;

export const LIKE_GOODS_RULE = TEXTS.trade.likeGoodsRule;
