import { SECOND } from '../../../engine/runtime/clock.ts';
import { hasAccounts, type HttpConfig } from '../../config.ts';
import type { AnyFeature } from '../../http/index.ts';
import { repeat } from '../../../engine/runtime/repeat.ts';
import type { Workspace } from '../../workspace.ts';
import { catalogueOffice } from './office.ts';
import { proposeProducts } from './proposals.ts';
import { storefront } from './storefront.ts';

export { forSale, hasProductsOnSale } from './licences.ts';
export { listedPriceFor, listingFor, withWords, type Priced } from './listing.ts';
export { buyerOf, priceIn, pricesOf, type Buyer } from './prices.ts';
export { exchangeFor, isOfMainland, shopSettings, type ShopSettings } from './settings.ts';
export { askStore, recordsOf, stockOf, type Product } from './stock.ts';

const PROPOSING_MS = 3 * SECOND;
export { productShelf } from './favourites.ts';

export function productsFeature(workspace: Workspace, config: HttpConfig): AnyFeature {
  const propose = () =>
    repeat(
      PROPOSING_MS,
      () => proposeProducts(workspace),
      (error) => workspace.log(error, 'proposing products'),
    );
  return {
    handlers: { ...storefront(workspace), ...catalogueOffice(workspace) },
    background: hasAccounts(config) ? propose : undefined,
  };
}
