import { AppError } from '../../../contract/catalogue.ts';
import { covers, MONTHS_IN } from '../../../contract/shop/orders/index.ts';
import { packLineResource, packResource } from '../../../contract/content/packs/index.ts';
import type { Db } from '../../db/index.ts';
import type { AnyFeature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { countryOptions } from '../../accounts/enterprises/index.ts';
import { listLookup, serveResource, tableLookup, tableSource } from '../../platform/kit/index.ts';
import { contentsOf, itemOf } from './contents.ts';
import { packIdIn, packOrderLines } from './holding.ts';

/** Looks at the line as it was just written, so that a change of one field is checked with the others. */
async function refuseMisfit(db: Db, id: number): Promise<void> {
  const lines = db.selectFrom('pack_lines').selectAll();
  const line = await lines.where('id', '=', id).executeTakeFirstOrThrow();
  if (line.part * MONTHS_IN[line.freq_type] > 12) throw new AppError('noSuchPart', { field: 'part' });
  const others = await lines.where('pack_id', '=', line.pack_id).where('id', '!=', id).execute();
  if (others.map(itemOf).some((other) => covers(other, itemOf(line)) || covers(itemOf(line), other)))
    throw new AppError('packLineOverlaps');
}

export function packOffice(workspace: Workspace): AnyFeature['handlers'] {
  const packs = tableSource(packResource, 'packs', { unique: ['nameEn', 'nameZh'] });
  const lines = tableSource(packLineResource, 'pack_lines');
  return {
    ...serveResource(workspace, packResource, {
      ...packs,
      async remove(id, change) {
        if ((await packOrderLines(change.db).execute()).some(({ item }) => packIdIn(item) === id))
          throw new AppError('stillInUse');
        await packs.remove(id, change);
      },
      actions: {
        async putOnSale(id, _values, change) {
          const { fault } = await contentsOf(workspace, id);
          if (fault) throw fault;
          await packs.edit(id, { status: 'onSale' }, change);
        },
        delist: (id, _values, change) => packs.edit(id, { status: 'delisted' }, change),
      },
    }),
    ...serveResource(workspace, packLineResource, {
      ...lines,
      lookups: {
        packId: tableLookup('packs'),
        productId: tableLookup('products'),
        regionId: listLookup(countryOptions),
      },
      async add(values, change) {
        const id = await lines.add(values, change);
        await refuseMisfit(change.db, id);
        return id;
      },
      async edit(id, values, change) {
        await lines.edit(id, values, change);
        await refuseMisfit(change.db, id);
      },
    }),
  };
}
