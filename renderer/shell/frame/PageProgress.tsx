import { useNavigation } from 'react-router';
import { useAppSelector } from '../../client/api/store.ts';

/** The bar along the top while a page or its first answers load. Its delay, pace and red of failure are in frame.css. */
export function PageProgress() {
  const navigating = useNavigation().state !== 'idle';
  const waiting = useAppSelector(({ api }) =>
    Object.values(api.queries).some((entry) => entry?.status.toString() === 'pending' && entry.data === undefined),
  );
  return <div className="page-progress" data-loading={navigating || waiting || undefined} aria-hidden />;
}
