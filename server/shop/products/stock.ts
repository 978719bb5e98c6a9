import type { Selectable } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import { monthsOf, type Market, type Period } from '../../../contract/shop/orders/index.ts';
import type { MarketStock } from '../../../contract/shop/products/index.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { textsIn, type Db, type Tables } from '../../db/index.ts';
import { Reader, runQuery, type Engine } from '../../../engine/query/index.ts';
import type { Workspace } from '../../workspace.ts';
import { forSale } from './licences.ts';

export type Product = Selectable<Tables['products']>;

const MAX_REMEMBERED = 5000;

export async function productOnSale(db: Db, productId: number): Promise<Product> {
  const product = await db.selectFrom('products').selectAll().where('id', '=', productId).executeTakeFirst();
  if (product?.status !== 'onSale') throw new AppError('productOffShelf');
  return product;
}

/** The records of a product, or of one market of it, or of one line. */
export function recordsOf({ hs, datasets, keywords }: Product, part?: Market & Partial<Period>): Filter {
  const words = textsIn(keywords).join(' ');
  return {
    include: {
      hs: textsIn(hs),
      dataset: textsIn(datasets),
      ...(part && { reporter: [part.regionId], flow: [part.ieType] }),
    },
    ...(words && { words: { any: words } }),
    ...(part?.year !== undefined && monthsOf({ freqType: 'year', part: 1, ...part, year: part.year })),
  };
}

const remembered = new WeakMap<Engine, { version: number; answers: Map<string, Promise<unknown>> }>();

/**
 * Reads all records, for the shop's fixed questions alone. Visitors ask them, so each is answered once for a version of
 * the data.
 */
export async function askStore<Answer>(
  { engine, store }: Workspace,
  question: unknown[],
  answer: (reader: Reader) => Promise<Answer>,
): Promise<Answer> {
  const snapshot = await store.snapshot();
  const known = remembered.get(engine);
  const answers =
    known?.version === snapshot.version && known.answers.size < MAX_REMEMBERED
      ? known.answers
      : new Map<string, Promise<unknown>>();
  remembered.set(engine, { version: snapshot.version, answers });
  const key = JSON.stringify(question);
  if (!answers.has(key)) {
    // The shop counts what a purchase delivers, and that goes by the names as they were imported.
    const answering = answer(new Reader(engine, snapshot, forSale(snapshot)).unmerged());
    answering.catch(() => answers.delete(key));
    answers.set(key, answering);
  }
  return answers.get(key) as Promise<Answer>;
}

export const totalOf = (counts: Record<string, number>): number =>
  Object.values(counts).reduce((sum, count) => sum + count, 0);

/** The markets of a product, largest first. */
export function stockOf(workspace: Workspace, product: Product): Promise<MarketStock[]> {
  const filter = recordsOf(product);
  return askStore(workspace, ['stock', filter], async (reader) => {
    const { rows } = await runQuery(reader, {
      filter,
      by: ['reporter', 'flow', 'month'],
      sort: { by: 'key', direction: 'asc' },
    });
    return [...Map.groupBy(rows, ({ keys }) => JSON.stringify(keys.slice(0, 2))).values()]
      .map((months): MarketStock => ({
        regionId: months[0]?.keys[0] ?? null,
        ieType: months[0]?.keys[1] === 'export' ? 'export' : 'import',
        counts: Object.fromEntries(months.map(({ keys, figures }) => [keys[2] ?? '', figures.records])),
      }))
      .sort((a, b) => totalOf(b.counts) - totalOf(a.counts));
  });
}
