import { useEffect } from 'react';
import { submitCall } from '../../app/api/index.ts';

const POLL_MS = 2500;

/** Has the server ask the providers, for as long as the page waits. */
export function usePayState(orderNo: string, isWaiting: boolean, onEnded: () => void): void {
  useEffect(() => {
    if (!isWaiting) return undefined;
    const ask = (): void =>
      void submitCall('checkPayState', { orderNo }).then(
        ({ status }) => status !== 'pending' && onEnded(),
        () => undefined,
      );
    const timer = setInterval(ask, POLL_MS);
    ask();
    return () => clearInterval(timer);
  }, [orderNo, isWaiting, onEnded]);
}
