import type { LoaderFunctionArgs } from 'react-router';
import { desktop } from '../../client/host/index.ts';
import { rehearseChart } from '../../ui/chart/rehearsal.ts';
import { loadPlotly } from '../../ui/chart/use-plot.ts';
import { prefetch } from '../../client/api/index.ts';
import { parseFilter, VIEW_PATHS } from '../../client/filter/index.ts';

const WITHOUT_CHARTS = new RegExp(`/(my-database|${VIEW_PATHS.products}|${VIEW_PATHS.records})$`);

const isStarting = (): boolean => desktop?.state().connection.status === 'starting';

/** Sets going, side by side, what an analysis view would ask for one thing after another. Nothing waits for it. */
export function headStart({ request }: LoaderFunctionArgs): null {
  const { pathname, search } = new URL(request.url);
  if (!WITHOUT_CHARTS.test(pathname))
    loadPlotly()
      .then(() => (isStarting() ? rehearseChart() : undefined))
      .catch(() => undefined);
  // A local server is still starting then, and nobody there has to sign in first.
  if (isStarting()) {
    prefetch('getInfo', {});
    prefetch('holdings', {});
    // The start page has yet to choose its selection.
    if (!pathname.endsWith('/my-database')) prefetch('selection', { filter: parseFilter(search).filter });
  }
  return null;
}
