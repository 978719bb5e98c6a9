import { z } from 'zod';
import { stored } from './storage.ts';

const GUARD_MS = 60_000;
const lastReload = stored('lastReload', z.number(), 0, 'sessionStorage');

/** As Chromium, Firefox, Safari and Vite word it. */
const CHUNK_FAILURE = /dynamically imported module|Importing a module script failed|Unable to preload CSS/i;

/**
 * Whether to reload after this error, which is then noted. A page's code goes missing when the server is updated, and
 * a reload fetches the new names. If that did not help, reloading again would only loop.
 */
export function claimReload(error: unknown, now: number): boolean {
  if (!(error instanceof Error) || !CHUNK_FAILURE.test(error.message)) return false;
  if (now - lastReload.read() < GUARD_MS) return false;
  lastReload.write(now);
  return lastReload.read() === now;
}
