import { readdirSync } from 'node:fs';
import { constants, setPriority } from 'node:os';

/** For what may fail and do no harm: a thread has ended, it runs at a still lower priority, or the system forbids it. */
function attempt(work: () => void): void {
  try {
    work();
  } catch {
    // The priority stays as it was.
  }
}

/** An import keeps every core busy. At equal priority, the windows' own work would take twice as long. */
export function yieldToWindows(): void {
  attempt(() => {
    // On Linux each thread has a priority of its own, which the threads that it starts inherit.
    const ids = process.platform === 'linux' ? readdirSync('/proc/self/task').map(Number) : [process.pid];
    for (const id of ids) attempt(() => setPriority(id, constants.priority.PRIORITY_BELOW_NORMAL));
  });
}
