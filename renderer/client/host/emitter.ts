import type { Unsubscribe } from './host.ts';

export interface Emitter<Value> {
  emit: (value: Value) => void;
  subscribe: (listener: (value: Value) => void) => Unsubscribe;
  hasListeners: () => boolean;
}

export function createEmitter<Value>(): Emitter<Value> {
  const listeners = new Set<(value: Value) => void>();
  return {
    emit(value) {
      for (const listener of [...listeners]) listener(value);
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    hasListeners: () => listeners.size > 0,
  };
}
