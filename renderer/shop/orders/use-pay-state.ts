import { useEffect, useState } from 'react';
import { submitCall } from '../../client/api/index.ts';

const POLL_MS = 2500;

/** Has the server ask the providers, for as long as the page waits. Tells whether they say that nothing was paid. */
export function usePayState(orderNo: string, isWaiting: boolean, onEnded: () => void): boolean {
  const [isUnpaid, setUnpaid] = useState(false);
  useEffect(() => {
    if (!isWaiting) return undefined;
    const ask = (): void =>
      void submitCall('capturePayPal', { orderNo }).then(
        ({ status, nothingPaid }) => (status === 'pending' ? setUnpaid(nothingPaid) : onEnded()),
        () => undefined,
      );
    const timer = setInterval(ask, POLL_MS);
    ask();
    return () => clearInterval(timer);
  }, [orderNo, isWaiting, onEnded]);
  return isUnpaid;
}
