import type { Selectable } from 'kysely';
import { forecastSchema, type Forecast, type Observation } from '../../../contract/analysis/forecasting/index.ts';
import { fromJson, type Db, type Tables } from '../../db/index.ts';
import { forecastWithBackTest, monthlyPrices } from '../../../engine/forecast/index.ts';
import type { Workspace } from '../../workspace.ts';
import { askStore, recordsOf } from '../../shop/products/index.ts';

export type ForecastRow = Selectable<Tables['forecasts']>;

export interface Issue {
  publishTime: number;
  forecast: Forecast;
}

/** The newest first. */
export async function issuesOf(db: Db, forecastId: number, count: number): Promise<Issue[]> {
  const rows = await db
    .selectFrom('forecast_issues')
    .selectAll()
    .where('forecast_id', '=', forecastId)
    .orderBy('id', 'desc')
    .limit(count)
    .execute();
  return rows.map((row) => ({ publishTime: row.created_at, forecast: fromJson(forecastSchema, row.forecast) }));
}

/** The market's monthly prices over all records. */
export async function pricesOfMarket(
  workspace: Workspace,
  { product_id, region_id, ie_type }: Pick<ForecastRow, 'product_id' | 'region_id' | 'ie_type'>,
): Promise<Observation[]> {
  const product = await workspace.db
    .selectFrom('products')
    .selectAll()
    .where('id', '=', product_id)
    .executeTakeFirstOrThrow();
  const filter = recordsOf(product, { regionId: region_id, ieType: ie_type });
  return askStore(workspace, ['monthlyPrices', filter], (reader) => monthlyPrices(reader, { filter }));
}

/** Stores a forecast from these prices, unless it says what the last one did. */
export async function publishIssue(
  db: Db,
  now: number,
  { id, horizon }: ForecastRow,
  prices: Observation[],
): Promise<boolean> {
  const forecast = JSON.stringify(forecastSchema.parse(await forecastWithBackTest(prices, horizon)));
  const [last] = await issuesOf(db, id, 1);
  if (JSON.stringify(last?.forecast) === forecast) return false;
  await db.insertInto('forecast_issues').values({ forecast_id: id, forecast, created_at: now }).execute();
  return true;
}
