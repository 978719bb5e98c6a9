import { AppError } from '../../../contract/catalogue.ts';
import { permits } from '../../../contract/core/call.ts';
import { forecastResource, type forecastCalls, type ForecastCard } from '../../../contract/content/forecasts/index.ts';
import { both, permissionOf } from '../../../contract/platform/kit/index.ts';
import type { Currency } from '../../../contract/core/money.ts';
import { nameOf, readPage } from '../../db/index.ts';
import type { Caller, Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { listingFor, withWords } from '../../shop/products/index.ts';
import { heldPasses } from '../../shop/purchases/index.ts';
import { issuesOf, pricesOfMarket, type ForecastRow } from './issues.ts';

/** Five years of monthly publications. */
const TRACKED_ISSUES = 60;

export function forecastStorefront(
  workspace: Workspace,
): Feature<Omit<typeof forecastCalls, 'forecastTrend'>>['handlers'] {
  const { db, clock } = workspace;
  const published = () =>
    db
      .selectFrom('forecasts')
      .selectAll()
      .where('status', '!=', 'draft')
      .orderBy('position', (item) => item.asc().nullsLast())
      .orderBy('id', 'desc');
  const heldBy = (caller: Caller | undefined) => heldPasses(db, 'forecast', caller?.userId, clock.now());

  async function cards(rows: ForecastRow[], caller: Caller | undefined, currency: Currency): Promise<ForecastCard[]> {
    const [listed, held] = [await listingFor(workspace, caller?.userId, currency), await heldBy(caller)];
    const cardOf = async (row: ForecastRow): Promise<ForecastCard[]> =>
      (await issuesOf(db, row.id, 1)).map(({ publishTime, forecast: { points, backTest } }) => ({
        ...listed(row),
        forecastId: row.id,
        name: nameOf(row),
        description: both(row.description_en, row.description_zh),
        productId: row.product_id,
        regionId: row.region_id,
        ieType: row.ie_type,
        publishTime,
        from: points[0]?.month ?? '',
        to: points.at(-1)?.month ?? '',
        accuracy: backTest.overall,
        heldUntil: held.get(row.id) ?? null,
      }));
    return (await Promise.all(rows.map(cardOf))).flat();
  }

  return {
    async forecasts({ keyword, currencyCode, ...page }, { visitor }) {
      const { total, rows } = await readPage(db, withWords(published().where('status', '=', 'onSale'), keyword), page);
      return { total, rows: await cards(rows, visitor, currencyCode) };
    },
    myForecasts: async ({ currencyCode }, { caller }) =>
      cards(
        await published()
          .where('id', 'in', [0, ...(await heldBy(caller)).keys()])
          .execute(),
        caller,
        currencyCode,
      ),
    async forecastDetails({ forecastId, currencyCode }, { caller }) {
      const row = await published().where('id', '=', forecastId).executeTakeFirst();
      const [card] = await cards(row ? [row] : [], caller, currencyCode);
      const issues = await issuesOf(db, forecastId, TRACKED_ISSUES);
      if (!row || !card || !issues[0]) throw new AppError('notFound');
      if (card.heldUntil === null && !permits(caller.permissions, permissionOf(forecastResource, 'query')))
        throw new AppError('forecastLocked');
      const { commentary_en: en, commentary_zh: zh } = row;
      return {
        card,
        forecast: issues[0].forecast,
        commentary: both(en ?? zh ?? '', zh ?? en ?? ''),
        staffFigures: await db
          .selectFrom('forecast_figures')
          .select(['month', 'value'])
          .where('forecast_id', '=', forecastId)
          .orderBy('month')
          .execute(),
        actual: await pricesOfMarket(workspace, row),
        issues: issues.map(({ publishTime, forecast: { points } }) => ({ publishTime, points })),
      };
    },
  };
}
