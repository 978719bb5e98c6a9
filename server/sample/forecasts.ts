import { VALID_MONTHS } from '../../contract/shop/purchases/index.ts';
import { addMonths } from '../../contract/trade/periods.ts';
import type { Workspace } from '../workspace.ts';
import { pricesOfMarket, publishIssue } from '../content/forecasts/index.ts';
import { give } from '../shop/purchases/index.ts';
import { productOf } from './content.ts';
import { createCover } from './covers.ts';

const FIRST_COVER = 31;
/** Each publication knew this many months fewer than the records hold now. */
const PUBLICATIONS = [12, 6, 0];

/** Of the sample's 72. With so many, no gap is long enough to break the history. */
const LEAST_MONTHS = 60;

const FORECASTS = [
  { hs: '090111', region_id: 'BR', ie_type: 'export', name: ['Brazilian green coffee', '巴西咖啡生豆'] },
  { hs: '380893', region_id: 'CN', ie_type: 'export', name: ['Chinese glyphosate', '中国草甘膦'] },
  { hs: '283691', region_id: 'CN', ie_type: 'import', name: ["China's lithium carbonate imports", '中国进口碳酸锂'] },
] as const;

async function createForecast(
  workspace: Workspace,
  index: number,
  { hs, name, ...entry }: (typeof FORECASTS)[number],
): Promise<number | undefined> {
  const { db } = workspace;
  const market = { ...entry, product_id: await productOf(db, hs) };
  const prices = await pricesOfMarket(workspace, market);
  if (prices.length < LEAST_MONTHS) return undefined;
  const forecast = await db
    .insertInto('forecasts')
    .values({
      ...market,
      name_en: name[0],
      name_zh: name[1],
      description_en: 'The mean price of fictional shipments, twelve months ahead, with its intervals.',
      description_zh: '基于虚构贸易记录的平均价格，预测未来十二个月并给出区间。',
      commentary_en:
        'We expect prices a little above the model early in the year, as buyers restock. This view is fictional.',
      commentary_zh: '受买家补库影响，我们预计年初价格将略高于模型结果。本观点纯属虚构。',
      horizon: 12,
      price: 90_000 + 30_000 * index,
      member_price: 75_000 + 25_000 * index,
      position: index + 1,
      status: 'onSale',
      picture_id: await createCover(db, FIRST_COVER + index),
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  for (const unknown of PUBLICATIONS) {
    const known = prices.slice(0, prices.length - unknown);
    await publishIssue(db, Date.parse(`${addMonths(known.at(-1)?.month ?? '2020-01', 1)}-15`), forecast, known);
  }
  const recent = prices.slice(-3);
  const value = Number((recent.reduce((sum, price) => sum + price.value, 0) * 0.35).toFixed(2));
  await db
    .insertInto('forecast_figures')
    .values({ forecast_id: forecast.id, month: addMonths(recent.at(-1)?.month ?? '', 3), value })
    .execute();
  return forecast.id;
}

/** These read the records, so they come after them. A sample too small for a forecast goes without it. */
export async function createForecasts(workspace: Workspace, buyerId: number): Promise<void> {
  for (const [index, entry] of FORECASTS.entries()) {
    const targetId = await createForecast(workspace, index, entry);
    if (targetId === undefined || index > 0) continue;
    const pass = { kind: 'pass', of: 'forecast', targetId, months: VALID_MONTHS } as const;
    await give(workspace.db, workspace.clock.now(), { orderId: null, userId: buyerId }, pass);
  }
}
