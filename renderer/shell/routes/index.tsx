import { redirect, type RouteObject } from 'react-router';
import { LOCALES, type Locale } from '../../../contract/core/messages.ts';
import { host } from '../../client/host/index.ts';
import { LoadingState } from '../../ui/states.tsx';
import { DefaultLayout, EmptyLayout, MyDatabaseLayout, OtherLayout, SignInGuard } from '../layouts/layouts.tsx';
import { withLocale } from '../../client/locale-path.ts';
import { LocaleRoot } from '../LocaleRoot.tsx';
import { ErrorPage, NotFoundPage } from '../../ui/ErrorPage.tsx';
import { accountsArea } from './accounts.ts';
import { boardsArea } from './boards.ts';
import { contentArea } from './content.ts';
import { explorationArea } from './exploration.ts';
import { headStart } from './head-start.ts';
import { indicatorsArea } from './indicators.ts';
import { leadsArea } from './leads.ts';
import { outlookArea } from './outlook.ts';
import { shopArea } from './shop.ts';
import { tradeArea } from './trade.ts';
import type { Area } from './page.ts';

const AREAS = [
  accountsArea,
  boardsArea,
  contentArea,
  explorationArea,
  indicatorsArea,
  leadsArea,
  outlookArea,
  shopArea,
  tradeArea,
];

const pagesIn = (frame: keyof Area): RouteObject[] => AREAS.flatMap((area) => area()[frame] ?? []);

const analysisViews = (): RouteObject => ({
  loader: headStart,
  shouldRevalidate: () => false,
  lazy: { Component: async () => (await import('../../analysis/views/index.ts')).AnalysisRoot },
  children: pagesIn('views'),
});

/** The desktop app is a workstation first, and a browser a shop. */
function startPage(locale: Locale): RouteObject {
  if (host.kind === 'desktop')
    return { index: true, loader: () => redirect(withLocale('/my-database', locale)), element: null };
  return { index: true, lazy: { Component: async () => (await import('../../shop/products/index.ts')).StartPage } };
}

function localeRoute(locale: Locale): RouteObject {
  // A page that fails is replaced inside its layout, so that the way to other pages stays.
  const guarded = (children: RouteObject[]): RouteObject[] => [{ ErrorBoundary: ErrorPage, children }];
  const listed = (children: RouteObject[]): RouteObject[] => guarded([{ Component: SignInGuard, children }]);
  return {
    path: withLocale('/', locale),
    element: <LocaleRoot locale={locale} />,
    hydrateFallbackElement: <LoadingState />,
    children: guarded([
      {
        path: 'my-database',
        Component: MyDatabaseLayout,
        children: guarded([analysisViews(), ...pagesIn('myDatabase')]),
      },
      { Component: MyDatabaseLayout, children: guarded(pagesIn('sidebar')) },
      { Component: OtherLayout, children: listed(pagesIn('card')) },
      { Component: EmptyLayout, children: listed(pagesIn('bare')) },
      {
        Component: DefaultLayout,
        children: [...listed([startPage(locale), ...pagesIn('column')]), { path: '*', Component: NotFoundPage }],
      },
    ]),
  };
}

export const routes = LOCALES.map(localeRoute);
