import { sql } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import { forecastFigureResource, forecastResource } from '../../../contract/content/forecasts/index.ts';
import { both } from '../../../contract/platform/kit/index.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import type { AnyFeature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { countryOptions } from '../../accounts/enterprises/index.ts';
import { listLookup, serveResource, tableLookup, tableSource } from '../../platform/kit/index.ts';
import { notify } from '../../platform/messages/index.ts';
import { passesOf } from '../../shop/purchases/index.ts';
import { issuesOf, pricesOfMarket, publishIssue, type ForecastRow } from './issues.ts';

const LAST_PUBLISHED = sql`(select max(created_at) from forecast_issues where forecast_id = forecasts.id)`;

/** Gives whether there was anything new to publish. */
async function publish(workspace: Workspace, forecast: ForecastRow): Promise<boolean> {
  const { db, clock } = workspace;
  if (!(await publishIssue(db, clock.now(), forecast, await pricesOfMarket(workspace, forecast)))) return false;
  for (const { user_id } of await passesOf(db, 'forecast', forecast.id)
    .where('valid_until', '>', clock.now())
    .execute()) {
    await notify(workspace, user_id, {
      title: fill(TEXTS.forecasts.notices.published.title, { name: both(forecast.name_en, forecast.name_zh) }),
      content: TEXTS.forecasts.notices.published.content,
      link: `/prediction?forecastId=${forecast.id}`,
    });
  }
  return true;
}

export function forecastOffice(workspace: Workspace): AnyFeature['handlers'] {
  const forecasts = tableSource(forecastResource, 'forecasts', {
    except: ['publishTime'],
    unique: ['nameEn', 'nameZh'],
  });
  const figures = tableSource(forecastFigureResource, 'forecast_figures');
  const all = () => workspace.db.selectFrom('forecasts').selectAll();
  return {
    ...serveResource(workspace, forecastResource, {
      ...forecasts,
      rows: (db) => forecasts.rows(db).select(LAST_PUBLISHED.as('publishTime')),
      lookups: { productId: tableLookup('products'), regionId: listLookup(countryOptions) },
      async remove(id, change) {
        if ((await issuesOf(change.db, id, 1)).length > 0) throw new AppError('forecastIsKept');
        await forecasts.remove(id, change);
      },
      actions: {
        async publish(id, _values, change) {
          const forecast = await all().where('id', '=', id).executeTakeFirstOrThrow();
          if (!(await publish(workspace, forecast)) && forecast.status === 'onSale')
            throw new AppError('forecastUpToDate');
          await forecasts.edit(id, { status: 'onSale' }, change);
        },
        delist: (id, _values, change) => forecasts.edit(id, { status: 'delisted' }, change),
        async publishAll() {
          const refused = [];
          for (const forecast of await all().where('status', '=', 'onSale').execute()) {
            try {
              await publish(workspace, forecast);
            } catch (error) {
              if (!(error instanceof AppError)) throw error;
              refused.push(`${forecast.name_en}: ${error.message}`);
            }
          }
          return refused.length > 0 ? { text: refused.join('\n') } : null;
        },
      },
    }),
    ...serveResource(workspace, forecastFigureResource, {
      ...figures,
      lookups: { forecastId: tableLookup('forecasts') },
      async add(values, change) {
        const { forecastId: forecast_id, month } = values;
        const twin = change.db
          .selectFrom('forecast_figures')
          .select('id')
          .where((row) => row.and({ forecast_id, month }));
        if (await twin.executeTakeFirst()) throw new AppError('alreadyExists', { value: month, field: 'month' });
        return figures.add(values, change);
      },
    }),
  };
}
