import { Classes } from '@blueprintjs/core';
import { useSyncExternalStore } from 'react';
import { host, type Preferences, type Unsubscribe } from './host/index.ts';

export type Theme = 'light' | 'dark';

const systemDark = matchMedia('(prefers-color-scheme: dark)');

function currentTheme(): Theme {
  const { theme } = host.preferences();
  if (theme !== 'system') return theme;
  return systemDark.matches ? 'dark' : 'light';
}

function onTheme(listener: () => void): Unsubscribe {
  const unsubscribe = host.onPreferences(listener);
  systemDark.addEventListener('change', listener);
  return () => {
    unsubscribe();
    systemDark.removeEventListener('change', listener);
  };
}

export function followTheme(): void {
  const apply = (): void => {
    document.documentElement.dataset.theme = currentTheme();
    document.body.classList.toggle(Classes.DARK, currentTheme() === 'dark');
  };
  apply();
  onTheme(apply);
}

export function useTheme(): Theme {
  return useSyncExternalStore(onTheme, currentTheme);
}

export function useThemePreference(): Preferences['theme'] {
  return useSyncExternalStore(onTheme, () => host.preferences().theme);
}
