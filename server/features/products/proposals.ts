import { inBatches, inTransaction, textsIn } from '../../db/index.ts';
import { EVERYTHING, Reader, runQuery } from '../../trade/query/index.ts';
import type { Workspace } from '../../workspace.ts';
import { shopSettings } from './settings.ts';

const MOST_AT_ONCE = 1000;

/** After an import, proposes a product for each HS subheading that none covers. A proposal is not on sale. */
export async function proposeProducts({ db, store, engine, clock, events }: Workspace): Promise<void> {
  const snapshot = await store.snapshot();
  const { proposed_version: seen } = await shopSettings(db);
  if (snapshot.version <= seen) return;
  const covered = (await db.selectFrom('products').select('hs').execute()).flatMap(({ hs }) => textsIn(hs));
  const reader = new Reader(engine, snapshot, EVERYTHING);
  const { rows } = await runQuery(reader, { by: ['hs6'], measures: ['label'] });
  const proposals = rows
    .flatMap(({ keys: [code], label }) =>
      code && /^\d{2,6}$/.test(code) && !covered.some((prefix) => code.startsWith(prefix) || prefix.startsWith(code))
        ? [{ code, label }]
        : [],
    )
    .slice(0, MOST_AT_ONCE)
    .map(({ code, label }) => {
      const name = Array.from(label ?? `HS ${code}`)
        .slice(0, 80)
        .join('');
      return {
        name_en: name,
        name_zh: name,
        hs: JSON.stringify([code]),
        description_en: `Trade records under HS ${code}.`,
        description_zh: `HS ${code} 项下的贸易记录。`,
        status: 'proposed' as const,
        created_at: clock.now(),
      };
    });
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
