import type { Item } from '../../../contract/shop/orders/index.ts';

interface Destination {
  name: 'data' | 'pack' | 'packs' | 'webinar' | 'webinars' | 'forecast' | 'forecasts' | 'membership';
  to: string;
}

function destinationOf(item: Item, isOnlyOfKind: boolean): Destination {
  switch (item.kind) {
    case 'webinar':
      return isOnlyOfKind
        ? { name: 'webinar', to: `/webinar/webinar-detail/${item.webinarId}` }
        : { name: 'webinars', to: '/my-database/my-webinar' };
    case 'forecast':
      return isOnlyOfKind
        ? { name: 'forecast', to: `/prediction?forecastId=${item.forecastId}` }
        : { name: 'forecasts', to: '/prediction' };
    case 'pack':
      return isOnlyOfKind
        ? { name: 'pack', to: `/data-collect/details/${item.productPackageId}` }
        : { name: 'packs', to: '/data-collect' };
    case 'membership':
      return { name: 'membership', to: '/personal-information' };
    case 'data':
    case 'downloads':
      return { name: 'data', to: '/my-database/my-purchases' };
  }
}

/** One page for each kind of item: the item's own, or the list where there are several. */
export function destinationsOf(items: Item[]): Destination[] {
  const all = items.map((item) => destinationOf(item, items.filter(({ kind }) => kind === item.kind).length === 1));
  return [...new Map(all.map((destination) => [destination.name, destination])).values()];
}
