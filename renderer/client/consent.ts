import { useEffect, useSyncExternalStore } from 'react';
import { CONSENT_COOKIE } from '../../contract/content/leads/index.ts';
import { createEmitter } from './host/emitter.ts';
import { host } from './host/index.ts';
import { useAction } from './api/index.ts';
import { useLocale } from './i18n.ts';
import { usePagePath } from './navigation.tsx';

export type Consent = 'all' | 'necessary';

const HALF_YEAR_SECONDS = 182 * 24 * 60 * 60;
const MAX_PATH = 300;
const changes = createEmitter<Consent | null>();

function readConsent(): Consent | null {
  // The desktop app never logs pages, so it has nothing to ask.
  if (host.kind === 'desktop') return 'necessary';
  const value = new RegExp(`(?:^|; )${CONSENT_COOKIE}=([^;]*)`).exec(document.cookie)?.[1];
  return value === 'all' || value === 'necessary' ? value : null;
}

/** `null` takes the answer back, and so asks again. */
export function setConsent(consent: Consent | null): void {
  document.cookie = `${CONSENT_COOKIE}=${consent ?? ''}; Path=/; Max-Age=${consent ? HALF_YEAR_SECONDS : 0}; SameSite=Lax`;
  changes.emit(consent);
}

export const useConsent = (): Consent | null => useSyncExternalStore(changes.subscribe, readConsent);

export function usePageAccessLog(): void {
  const isAllowed = useConsent() === 'all';
  const path = usePagePath().slice(0, MAX_PATH);
  const locale = useLocale();
  const { run } = useAction('logPageAccess', { quiet: true });
  useEffect(() => {
    if (isAllowed) void run({ path, locale });
  }, [isAllowed, path, locale, run]);
}
