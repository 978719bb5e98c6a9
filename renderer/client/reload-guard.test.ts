import { expect, it, onTestFinished, vi } from 'vitest';
import { claimReload } from './reload-guard.ts';

it("reloads for a page's missing code, at most once a minute", () => {
  const kept = new Map<string, string>();
  vi.stubGlobal('sessionStorage', { getItem: kept.get.bind(kept), setItem: kept.set.bind(kept) });
  onTestFinished(() => void vi.unstubAllGlobals());
  const missing = new TypeError('Failed to fetch dynamically imported module: /assets/statistics.js');
  expect(claimReload(new Error('Any other fault'), 100_000)).toBe(false);
  expect([100_000, 159_999, 160_000].map((now) => claimReload(missing, now))).toEqual([true, false, true]);
});
