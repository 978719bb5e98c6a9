import { readdirSync } from 'node:fs';
import { constants, setPriority } from 'node:os';

/** An import keeps every core busy. At equal priority, the windows' own work would take twice as long. */
export function yieldToWindows(): void {
  try {
    // On Linux each thread has a priority of its own, which the threads that it starts inherit.
    const ids = process.platform === 'linux' ? readdirSync('/proc/self/task').map(Number) : [process.pid];
    for (const id of ids) setPriority(id, constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // It runs at a still lower priority already, or the system does not allow the change.
  }
}
