import type { Generated } from 'kysely';
import type { Json } from '../../engine/db/index.ts';
import type { Treatments } from './treatments.ts';

export interface MarketTables {
  /** `name_key` is the name in lower case. */
  country_groups: { id: Generated<number>; user_id: number; name: string; name_key: string; countries: Json };
  /** `goods` are HS codes joined by commas. */
  tariffs: { country: string; goods: string; tariff: Json };
}

export const MARKET_DATA: Treatments<MarketTables> = { country_groups: { copied: ['name', 'countries'] } };
