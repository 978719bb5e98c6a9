import type { SelectQueryBuilder } from 'kysely';
import { pictureUrl } from '../../../contract/platform/kit/index.ts';
import type { Currency } from '../../../contract/core/money.ts';
import { convert } from '../../../contract/shop/pricing/index.ts';
import type { Listed, ListingState } from '../../../contract/shop/products/listing.ts';
import { contains } from '../../db/index.ts';
import type { Workspace } from '../../workspace.ts';
import { buyerOf, type Buyer } from './prices.ts';
import { exchangeFor } from './settings.ts';

const MAX_WORDS = 8;

export interface Priced {
  price: number;
  member_price: number | null;
}

/** In CNY. No member pays more than a visitor. */
export const listedPriceFor = ({ price, member_price }: Priced, buyer: Buyer): number =>
  buyer.tierFor(1) === 'list' ? price : Math.min(price, member_price ?? price);

/** Gives the cover, status and prices of a pack, webinar or forecast, as this user or a visitor sees them. */
export async function listingFor({ db, clock }: Workspace, userId: number | undefined, currency: Currency) {
  const [exchange, buyer] = [await exchangeFor(db, currency), await buyerOf(db, userId, clock.now())];
  return (row: Priced & { picture_id: string | null; status: ListingState }): Listed => ({
    picture: pictureUrl(row.picture_id),
    status: row.status,
    currencyCode: exchange.currency,
    listPrice: convert(row.price, exchange.rate),
    price: convert(listedPriceFor(row, buyer), exchange.rate),
  });
}

/** The rows that have each word in a name or a description. */
export function withWords<Schema, From extends keyof Schema, Row>(
  query: SelectQueryBuilder<Schema, From, Row>,
  keyword: string,
): SelectQueryBuilder<Schema, From, Row> {
  const columns = ['name_en', 'name_zh', 'description_en', 'description_zh'];
  const words = keyword.normalize('NFKC').split(/\s+/).filter(Boolean).slice(0, MAX_WORDS);
  return words.reduce(
    (found, word) => found.where((row) => row.or(columns.map((column) => contains(column, word)))),
    query,
  );
}
