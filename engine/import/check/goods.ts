import { textLiteral } from '../../duckdb/index.ts';
import { ALL_GOODS, ALL_GOODS_PATTERN } from '../values/hs.ts';

const IS_ALL = `hs = '${ALL_GOODS}' OR (hs IS NULL AND regexp_full_match(product, ${textLiteral(`(?i)${ALL_GOODS_PATTERN}`)}))`;

/**
 * A row's goods as text that begins with that of whatever includes them: an HS code, a product's name between
 * brackets, or the empty text for all goods.
 */
export const GOODS = `CASE WHEN ${IS_ALL} THEN '' WHEN regexp_full_match(hs, '\\d+') THEN hs
  ELSE '[' || lower(coalesce(hs, product, '')) || ']' END`;
