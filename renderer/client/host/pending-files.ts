import { createEmitter } from './emitter.ts';
import type { Unsubscribe } from './host.ts';

const pending: File[] = [];
const arrivals = createEmitter<null>();

export function addPendingFiles(files: Iterable<File>): void {
  pending.push(...files);
  arrivals.emit(null);
}

/** Empties the queue of files that were dropped on the window, chosen in its menu or named on the command line. */
export function takePendingFiles(): File[] {
  return pending.splice(0);
}

export function onPendingFiles(listener: () => void): Unsubscribe {
  return arrivals.subscribe(listener);
}
