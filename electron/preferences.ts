import { app } from 'electron';
import type { Locale } from '../contract/core/messages.ts';
import type { Preferences } from '../contract/desktop/index.ts';
import type { Settings } from './settings.ts';

/** Until the user chooses, the system decides. */
export function preferencesOf(settings: Settings): Preferences {
  return settings.get('preferences') ?? { locale: app.getLocale().startsWith('zh') ? 'zh' : 'en', theme: 'system' };
}

export function localeOf(settings: Settings): Locale {
  return preferencesOf(settings).locale;
}
