import { MINUTE } from '../../../engine/runtime/clock.ts';
import { repeat } from '../../../engine/runtime/repeat.ts';
import type { Snapshot } from '../../../engine/store/index.ts';
import type { Workspace } from '../../workspace.ts';

const LOOKING_MS = 3000;
const RETRY_MS = 10 * MINUTE;
/** How many small segments are worth merging once imports have paused, and while they keep coming. */
const FEWEST = { atRest: 4, crowded: 32 };
/** Fewer records are read about as fast from their segments. */
export const FEWEST_IN_MARKET_FILE = 100_000;

/** For commands, which may never see a server run. Their own work is done, so a failure here is only logged. */
export async function compactIfCrowded({ store, tempDir, log }: Workspace, signal: AbortSignal): Promise<void> {
  try {
    if (!(await store.isCompacting())) await store.compact({ tempDir, signal, fewest: FEWEST.crowded });
  } catch (error) {
    if (!signal.aborted) log(error, 'compacting the trade store');
  }
}

/** Follows the manifest, so it also sees the imports of commands and of other nodes. */
export function compactInBackground({ store, tempDir, clock, log }: Workspace): { stop(): Promise<void> } {
  const stopping = new AbortController();
  let [seen, failedAt] = [0, -Infinity];
  let settled: Snapshot | undefined;
  async function look(): Promise<void> {
    const snapshot = await store.freshSnapshot();
    if (snapshot === settled || clock.now() < failedAt + RETRY_MS || (await store.isCompacting())) return;
    const isAtRest = snapshot.version === seen;
    seen = snapshot.version;
    const { signal } = stopping;
    await store.compact({ tempDir, signal, fewest: isAtRest ? FEWEST.atRest : FEWEST.crowded });
    if (!isAtRest) return;
    await store.sortByMarket({ tempDir, signal, fewest: FEWEST_IN_MARKET_FILE });
    await store.indexWords({ tempDir, signal });
    settled = snapshot;
  }
  const looking = repeat(LOOKING_MS, look, (error) => {
    failedAt = clock.now();
    if (!stopping.signal.aborted) log(error, 'compacting the trade store');
  });
  return {
    stop() {
      stopping.abort();
      return looking.stop();
    },
  };
}
