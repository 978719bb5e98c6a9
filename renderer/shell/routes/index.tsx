import { redirect, type RouteObject } from 'react-router';
import { LOCALES, type Locale } from '../../../contract/core/messages.ts';
import { host } from '../../client/host/index.ts';
import { LoadingState } from '../../ui/states.tsx';
import { DefaultLayout, EmptyLayout, Frame, MyDatabaseLayout, OtherLayout, SignInGuard } from '../layouts/layouts.tsx';
import { withLocale } from '../../../contract/core/locale-path.ts';
import { LocaleRoot } from '../LocaleRoot.tsx';
import { ErrorPage, NotFoundPage } from '../../ui/ErrorPage.tsx';
import { accountsArea } from './accounts.ts';
import { contentArea } from './content.ts';
import { headStart } from './head-start.ts';
import { shopArea } from './shop.ts';
import type { Area } from './page.ts';
import { analysisArea } from './analysis.ts';
import { dataArea } from './data.ts';
import { platformArea } from './platform.ts';

const AREAS = [platformArea, accountsArea, dataArea, analysisArea, shopArea, contentArea];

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
  return { index: true, lazy: { Component: async () => (await import('../../content/home/index.ts')).StartPage } };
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
      { Component: EmptyLayout, children: listed(pagesIn('bare')) },
      {
        Component: Frame,
        children: [
          {
            path: 'my-database',
            Component: MyDatabaseLayout,
            children: guarded([analysisViews(), ...pagesIn('myDatabase')]),
          },
          { Component: MyDatabaseLayout, children: guarded(pagesIn('sidebar')) },
          { Component: OtherLayout, children: listed(pagesIn('card')) },
          {
            Component: DefaultLayout,
            children: [...listed([startPage(locale), ...pagesIn('column')]), { path: '*', Component: NotFoundPage }],
          },
        ],
      },
    ]),
  };
}

export const routes = LOCALES.map(localeRoute);
