import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { Outlet, useSearchParams } from 'react-router';
import { SampleBanner } from '../frame/SampleBanner.tsx';
import { ShopFooter } from '../frame/ShopFooter.tsx';
import { ShopNav } from '../frame/ShopNav.tsx';
import { Sidebar } from '../frame/Sidebar.tsx';
import { StatusBar } from '../frame/StatusBar.tsx';
import { TopBar } from '../frame/TopBar.tsx';
import { TotpBanner } from '../frame/TotpBanner.tsx';
import { usePagePath } from '../../client/navigation.tsx';
import { isPublicPage } from '../public-pages.ts';
import { RequireUser } from './RequireUser.tsx';
import { useAppSelector } from '../../client/api/store.ts';
import { ConsentBar } from './ConsentBar.tsx';

/** When another page opens. One product's page differs from another's only in its query. */
function useScrollToTop(): void {
  const path = usePagePath();
  const product = useSearchParams()[0].get('productId');
  useEffect(() => {
    document.querySelector('main')?.scrollTo(0, 0);
  }, [path, product]);
}

/** One for all layouts that have it, so that a menu stays open while a page of another layout arrives. */
export function Frame() {
  const { t } = useTranslation();
  useScrollToTop();
  return (
    <div className="frame">
      <button type="button" className="skip-link" onClick={() => document.querySelector('main')?.focus()}>
        {t('frame.skipToContent')}
      </button>
      <TopBar />
      <SampleBanner />
      <Outlet />
      <ConsentBar />
    </div>
  );
}

export function MyDatabaseLayout() {
  return (
    <>
      <TotpBanner />
      <RequireUser>
        <div className="frame-body">
          <Sidebar />
          <main className="frame-main" tabIndex={-1}>
            <Outlet />
          </main>
        </div>
        <StatusBar />
      </RequireUser>
    </>
  );
}

/** Sends a visitor to sign in, unless the page is a public one. */
export function SignInGuard() {
  const page = <Outlet />;
  return isPublicPage(usePagePath()) ? page : <RequireUser>{page}</RequireUser>;
}

function ColumnLayout({ className }: { className: string }) {
  const signOuts = useAppSelector(({ frame }) => frame.signOuts);
  return (
    <>
      <ShopNav />
      <main className="frame-main" tabIndex={-1}>
        <div key={signOuts} className={className}>
          <Outlet />
        </div>
        <ShopFooter />
      </main>
    </>
  );
}

export function DefaultLayout() {
  return <ColumnLayout className="frame-column" />;
}

export function OtherLayout() {
  return <ColumnLayout className="frame-card panel" />;
}

export function EmptyLayout() {
  return (
    <div className="frame">
      <main className="frame-main">
        <Outlet />
      </main>
    </div>
  );
}
