import { useEffect, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';

let queue: Promise<unknown> = Promise.resolve();

/** A window that is never idle, or is hidden, must still be drawn. */
const PATIENCE_MS = 100;

function whenIdle(work: () => void): void {
  // Safari has none.
  if (typeof requestIdleCallback === 'function') requestIdleCallback(work, { timeout: PATIENCE_MS });
  else setTimeout(work);
}

/** Resolves in a task of its own, after those who asked before. Input, painting and whatever else waits go first. */
export function nextTurn(): Promise<unknown> {
  return (queue = queue.then(() => new Promise<void>(whenIdle)));
}

/** Follows a value that is costly to draw. Several that change together would otherwise freeze the window in one task. */
export function useInTurn<Value>(value: Value): Value | undefined {
  const [shown, setShown] = useState<Value>();
  useEffect(() => {
    let isWanted = true;
    void nextTurn().then(() => {
      if (isWanted) flushSync(() => setShown(value));
    });
    return () => {
      isWanted = false;
    };
  }, [value]);
  return shown;
}

/** Draws its children for the first time in a task of their own. */
export function InTurn({ children }: { children: ReactNode }): ReactNode {
  return useInTurn(true) && children;
}
