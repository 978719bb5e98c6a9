import type { z } from 'zod';

export interface Stored<T> {
  read: () => T;
  write: (value: T) => void;
  clear: () => void;
}

/** A small value kept in the browser's storage. What is missing, damaged or forbidden reads as the fallback. */
export function stored<T>(
  name: string,
  schema: z.ZodType<T>,
  fallback: T,
  area: 'localStorage' | 'sessionStorage' = 'localStorage',
): Stored<T> {
  const key = `portolan.${name}`;
  const attempt = <Result>(work: (storage: Storage) => Result): Result | undefined => {
    try {
      return work(globalThis[area]);
    } catch {
      return undefined;
    }
  };
  return {
    read: () => attempt((storage) => schema.parse(JSON.parse(storage.getItem(key) ?? ''))) ?? fallback,
    write: (value) => attempt((storage) => storage.setItem(key, JSON.stringify(value))),
    clear: () => attempt((storage) => storage.removeItem(key)),
  };
}
