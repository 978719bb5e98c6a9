import { sql } from 'kysely';
import { both, pictureUrl } from '../../../contract/platform/kit/index.ts';
import { idOf, storedShelf, type Shelf } from '../../accounts/favourites/index.ts';
import { nameOf, readPage } from '../../db/index.ts';
import type { Caller } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { productOnSale } from './stock.ts';

export function productShelf(workspace: Workspace, { userId }: Caller): Shelf {
  const shelf = storedShelf(workspace, { user_id: userId, kind: 'product' }, (target) => String(idOf(target)));
  return {
    ...shelf,
    add: async (target) => shelf.keep(target, (await productOnSale(workspace.db, idOf(target))).name_en),
    async list(page) {
      const onSale = shelf.rows
        .innerJoin('products', (join) => join.on(sql<boolean>`cast(products.id as text) = favourites.target`))
        .where('products.status', '=', 'onSale')
        .selectAll('products');
      const { total, rows } = await readPage(workspace.db, onSale, page);
      return {
        total,
        rows: rows.map((product) => ({
          targetId: product.id,
          title: nameOf(product),
          summary: both(product.description_en, product.description_zh),
          picture: pictureUrl(product.picture_id),
          link: `/eShop/detail?productId=${product.id}`,
        })),
      };
    },
  };
}
