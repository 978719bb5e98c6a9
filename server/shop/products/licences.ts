import { AppError } from '../../../contract/catalogue.ts';
import { EVERYTHING, type Entitlement } from '../../../engine/query/index.ts';
import { readFetched, withheldDatasets, type Snapshot } from '../../../engine/store/index.ts';
import { textsIn, type Db } from '../../db/index.ts';

/** All that a buyer could hold. The gate keeps from any holding what a source's terms forbid selling. */
export const forSale = (snapshot: Snapshot): Entitlement =>
  withheldDatasets(snapshot).length > 0 ? { all: false, held: [{}] } : EVERYTHING;

export const hasProductsOnSale = async (db: Db): Promise<boolean> =>
  (await db.selectFrom('products').select('id').where('status', '=', 'onSale').limit(1).execute()).length > 0;

/** The same for as long as a product offers the same records. */
export const offerOf = async (db: Db, id: number): Promise<string> =>
  JSON.stringify(await db.selectFrom('products').select(['status', 'hs', 'datasets']).where('id', '=', id).execute());

/** Tells the vendor at once, where buyers would otherwise get less than the product seems to hold. */
export async function refuseUnlicensed(db: Db, id: number): Promise<void> {
  const product = await db.selectFrom('products').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
  if (product.status !== 'onSale') return;
  const [codes, datasets] = [textsIn(product.hs), textsIn(product.datasets)];
  const isTaken = (hs: string): boolean => codes.some((code) => code.startsWith(hs) || hs.startsWith(code));
  const withheld = (await readFetched(db)).find(
    ({ isWithheld, dataset, parts }) =>
      isWithheld &&
      (datasets.length > 0
        ? datasets.includes(dataset)
        : parts.values().some((own) => own.some(({ hs }) => isTaken(hs)))),
  );
  if (withheld) throw new AppError('licenceNeeded', { source: withheld.dataset, field: 'datasets' });
}
