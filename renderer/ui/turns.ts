import { useEffect, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';

let queue: Promise<unknown> = Promise.resolve();

/** Resolves in a task of its own, after those who asked before. Input and painting get in between. */
export function nextTurn(): Promise<unknown> {
  return (queue = queue.then(() => new Promise((resolve) => setTimeout(resolve))));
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
