import { useEffect } from 'react';
import { I18nextProvider } from 'react-i18next';
import { Outlet, useLocation, useNavigate } from 'react-router';
import type { Locale } from '../../contract/core/messages.ts';
import { DesktopShell } from './desktop/index.ts';
import { host } from '../client/host/index.ts';
import { PageProgress } from './frame/PageProgress.tsx';
import { PreferenceMenus } from './frame/TopBar.tsx';
import { I18N } from '../client/i18n.ts';
import { localeOfPath, withLocale } from '../../contract/core/locale-path.ts';
import { rememberPage } from '../client/remembered.ts';
import { useServerChanges } from '../client/session.ts';

const HTML_LANGUAGES: Record<Locale, string> = { en: 'en', zh: 'zh-Hans' };
const ENTRY_PAGES = ['/', '/set-token'];

const currentAddress = (): string => location.pathname + location.search + location.hash;

/** An address under /zh speaks Chinese. One without a prefix takes the saved language, unless it is a deep link. */
export function settleStartLocale(): void {
  const followsPreference = host.kind === 'desktop' || ENTRY_PAGES.includes(location.pathname);
  if (localeOfPath(location.pathname) === 'zh') host.setPreferences({ locale: 'zh' });
  else if (followsPreference) history.replaceState(null, '', withLocale(currentAddress(), host.preferences().locale));
}

/** The root of every page in one language. */
export function LocaleRoot({ locale }: { locale: Locale }) {
  const navigate = useNavigate();
  const { pathname, search, hash } = useLocation();
  useServerChanges();

  useEffect(() => rememberPage(pathname + search + hash), [pathname, search, hash]);

  useEffect(() => {
    document.documentElement.lang = HTML_LANGUAGES[locale];
    const follow = (): void => {
      const wanted = host.preferences().locale;
      if (wanted !== locale) void navigate(withLocale(currentAddress(), wanted), { replace: true });
    };
    // The desktop has one language for all windows, whatever their history holds.
    if (host.kind === 'desktop') follow();
    else host.setPreferences({ locale });
    return host.onPreferences(follow);
  }, [locale, navigate]);

  return (
    <I18nextProvider i18n={I18N[locale]}>
      <PageProgress />
      {host.kind === 'desktop' ? (
        <DesktopShell preferenceMenus={<PreferenceMenus />}>
          <Outlet />
        </DesktopShell>
      ) : (
        <Outlet />
      )}
    </I18nextProvider>
  );
}
