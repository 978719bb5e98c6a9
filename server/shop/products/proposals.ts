import { inBatches, inTransaction, textsIn } from '../../db/index.ts';
import { Reader, runQuery } from '../../../engine/query/index.ts';
import type { Workspace } from '../../workspace.ts';
import { forSale } from './licences.ts';
import { shopSettings } from './settings.ts';
import type { Product } from './stock.ts';
import { codeName } from '../../../contract/trade/code-names.ts';

const MOST_AT_ONCE = 1000;

const shortened = (name: string): string => Array.from(name).slice(0, 80).join('');

async function byCode(reader: Reader, products: Product[]) {
  const covered = products.flatMap(({ hs }) => textsIn(hs));
  const { rows } = await runQuery(reader, { by: ['hs6'], measures: ['label'] });
  return rows.flatMap(({ keys: [code], label }) =>
    code && /^\d{2,6}$/.test(code) && !covered.some((prefix) => code.startsWith(prefix) || prefix.startsWith(code))
      ? {
          name: shortened(label ?? [codeName(code, null, 'en'), `HS ${code}`].filter(Boolean).join(', ')),
          hs: JSON.stringify([code]),
          description_en: `Trade records under HS ${code}.`,
          description_zh: `HS ${code} 项下的贸易记录。`,
        }
      : [],
  );
}

/** For the datasets in which no record has a code. */
async function byDataset(reader: Reader, products: Product[]) {
  const covered = products.flatMap(({ hs, datasets }) => (textsIn(hs).length === 0 ? textsIn(datasets) : []));
  const { rows } = await runQuery(reader, { by: ['dataset', 'hs2'] });
  const coded = new Set(rows.flatMap(({ keys: [dataset, chapter] }) => (chapter ? [dataset] : [])));
  return rows.flatMap(({ keys: [dataset] }) =>
    dataset && !coded.has(dataset) && !covered.includes(dataset)
      ? {
          name: shortened(dataset),
          hs: '[]',
          datasets: JSON.stringify([dataset]),
          description_en: `Trade records of ${dataset}.`,
          description_zh: `${dataset} 的贸易记录。`,
        }
      : [],
  );
}

/** After an import, proposes a product for each HS subheading or uncoded dataset that none covers. A proposal is not on sale. */
export async function proposeProducts({ db, store, engine, clock, events }: Workspace): Promise<void> {
  const snapshot = await store.snapshot();
  const { proposed_version: seen } = await shopSettings(db);
  if (snapshot.version <= seen) return;
  const products = await db.selectFrom('products').selectAll().execute();
  const reader = new Reader(engine, snapshot, forSale(snapshot));
  const proposals = [...(await byDataset(reader, products)), ...(await byCode(reader, products))]
    .slice(0, MOST_AT_ONCE)
    .map(({ name, ...terms }) => ({
      ...terms,
      name_en: name,
      name_zh: name,
      status: 'proposed' as const,
      created_at: clock.now(),
    }));
  await inTransaction(db, async (transaction) => {
    const claim = await transaction
      .updateTable('shop_settings')
      .set({ proposed_version: snapshot.version })
      .where('proposed_version', '=', seen)
      .executeTakeFirst();
    if (claim.numUpdatedRows === 0n) return;
    for (const batch of inBatches(proposals)) await transaction.insertInto('products').values(batch).execute();
    await events.publish('office', { db: transaction });
  });
}
