import { useEffect, useState } from 'react';
import { Navigate, Outlet, useLocation } from 'react-router';
import type { Holdings } from '../../../contract/analysis/views/index.ts';
import { useCall } from '../../client/api/index.ts';
import { isEmptyFilter, useFilter, withFilter } from '../../client/filter/index.ts';
import { lastDataset } from '../../client/remembered.ts';
import { FailedState, LoadingState } from '../../ui/states.tsx';

/** The one last used, unless another has been imported into since. `null` is all of them. */
function openingDataset({ datasets }: Holdings): string | null {
  const [newest, ...older] = datasets.map(({ name }) => name);
  if (!newest || older.length === 0) return null;
  const last = lastDataset.read();
  if (last?.newest !== newest) return newest;
  return last.name === null || older.includes(last.name) ? last.name : newest;
}

/** Above every analysis view. Someone who arrives with no filter starts on one dataset, and not on a sum of unlike ones. */
export function AnalysisRoot() {
  const { data: holdings, isFetching, failure, refetch } = useCall('holdings', {}, { quiet: true });
  const { search } = useLocation();
  const filter = useFilter();
  const [hasArrived, setArrived] = useState(false);
  const isKnown = holdings !== undefined && !isFetching;
  const opening = !hasArrived && isKnown && isEmptyFilter(filter) ? openingDataset(holdings) : null;
  if (!hasArrived && isKnown && opening === null) setArrived(true);

  const newest = holdings?.datasets[0]?.name;
  const name = filter.include?.dataset?.[0] ?? null;
  useEffect(() => {
    if (hasArrived && newest) lastDataset.write({ name, newest });
    // An import while the view is open is not a choice of the user's.
    // eslint-disable-next-line react-hooks/exhaustive-deps
  }, [hasArrived, name]);

  if (hasArrived) return <Outlet />;
  if (opening !== null) {
    const { pathname } = location;
    return <Navigate to={pathname + withFilter(search, { include: { dataset: [opening] } })} replace />;
  }
  return failure ? <FailedState failure={failure} onRetry={refetch} /> : <LoadingState />;
}
