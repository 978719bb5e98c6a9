import { preferencesSchema } from '../../../contract/desktop/index.ts';
import { createEmitter } from './emitter.ts';
import type { Host, Preferences } from './host.ts';

const COOKIES = { locale: 'portolan_locale', theme: 'portolan_theme' } as const;
const YEAR_SECONDS = 365 * 24 * 60 * 60;

function readCookie(name: string): string | undefined {
  return new RegExp(`(?:^|; )${name}=([^;]*)`).exec(document.cookie)?.[1];
}

function readPreferences(): Preferences {
  const { locale, theme } = preferencesSchema.shape;
  return {
    locale: locale.catch('en').parse(readCookie(COOKIES.locale)),
    theme: theme.catch('system').parse(readCookie(COOKIES.theme)),
  };
}

export function createBrowserPreferences(): Pick<Host, 'preferences' | 'setPreferences' | 'onPreferences'> {
  let preferences = readPreferences();
  const changes = createEmitter<Preferences>();
  const otherTabs = new BroadcastChannel('portolan-preferences');
  otherTabs.addEventListener('message', () => changes.emit((preferences = readPreferences())));

  return {
    preferences: () => preferences,
    onPreferences: changes.subscribe,
    setPreferences(change) {
      const before = preferences;
      const next = { ...before, ...change };
      for (const key of ['locale', 'theme'] as const) {
        document.cookie = `${COOKIES[key]}=${next[key]}; Path=/; Max-Age=${YEAR_SECONDS}; SameSite=Lax`;
      }
      if (next.locale === before.locale && next.theme === before.theme) return;
      changes.emit((preferences = next));
      otherTabs.postMessage(null);
    },
  };
}
