import type { Selectable } from 'kysely';
import type { OwnEnterprise } from '../../../contract/accounts/enterprises/index.ts';
import type { Frequency } from '../../../contract/shop/orders/index.ts';
import type { Tier } from '../../../contract/shop/products/index.ts';
import type { Db, Tables } from '../../db/index.ts';
import { enterpriseOf, memberInfoOf } from '../../accounts/enterprises/index.ts';

export type PriceRow = Selectable<Tables['product_prices']>;

const COLUMNS = { year: 'annual', half: 'half_year', quarter: 'quarterly', month: 'monthly' } as const;
/** The tiers whose prices a tier may use. It pays the least of them, so no member pays more than a visitor. */
const OPEN_TO: Record<Tier, Tier[]> = {
  list: [],
  individual: ['individual'],
  institutional: ['institutional'],
  institutionalIndividual: ['institutionalIndividual', 'individual'],
};

export interface Buyer {
  enterprise: OwnEnterprise | undefined;
  /** The tier for a line with this many seats. */
  tierFor(copies: number): Tier;
  maxCopies: number;
}

/** Without a user, a visitor. */
export async function buyerOf(db: Db, userId: number | undefined, now: number): Promise<Buyer> {
  const enterprise = userId === undefined ? undefined : await enterpriseOf(db, userId);
  const kind = userId === undefined ? undefined : (await memberInfoOf(db, userId, now))?.kind;
  return {
    enterprise,
    maxCopies: enterprise?.seats ?? 1,
    tierFor(copies) {
      if (kind === 'institutional') return copies > 1 ? 'institutional' : 'institutionalIndividual';
      return kind === 'individual' && copies === 1 ? 'individual' : 'list';
    },
  };
}

export function pricesOf(db: Db, productId: number): Promise<PriceRow[]> {
  return db.selectFrom('product_prices').selectAll().where('product_id', '=', productId).orderBy('year').execute();
}

/** For one seat, in CNY. A period without a list price is not sold. */
export function priceIn(
  rows: PriceRow[],
  { year, freqType }: { year: number; freqType: Frequency },
  tier: Tier,
): number | undefined {
  const stated = (one: Tier): number | undefined =>
    rows.find((row) => row.year === year && row.tier === one)?.[COLUMNS[freqType]] ?? undefined;
  const list = stated('list');
  return list === undefined ? undefined : Math.min(list, ...OPEN_TO[tier].flatMap((one) => stated(one) ?? []));
}
