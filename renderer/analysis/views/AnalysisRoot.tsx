import { useEffect, useRef, useState } from 'react';
import { Outlet, useLocation } from 'react-router';
import type { Holdings } from '../../../contract/analysis/views/index.ts';
import { openingFilter } from '../../../presentation/panels/index.ts';
import { useAnswer, useCall } from '../../client/api/index.ts';
import { isEmptyFilter, useFilter, VIEW_PATHS, withFilter } from '../../client/filter/index.ts';
import { UNCHOSEN, usePagePath } from '../../client/navigation.tsx';
import { isFilterCleared, lastDataset } from '../../client/remembered.ts';
import { Redirect } from '../../client/Redirect.tsx';
import { FailedState, LoadingState } from '../../ui/states.tsx';

/** The one last used, unless another has been imported into since. `null` is all of them. */
function openingDataset({ datasets }: Holdings): string | null {
  const [newest, ...older] = datasets.map(({ name }) => name);
  if (!newest || older.length === 0) return null;
  const last = lastDataset.read();
  if (last?.newest !== newest) return newest;
  return last.name === null || older.includes(last.name) ? last.name : newest;
}

function useNoteClearing(isEmpty: boolean): void {
  const wasEmpty = useRef(isEmpty);
  useEffect(() => {
    if (!isEmpty || !wasEmpty.current) isFilterCleared.write(isEmpty);
    wasEmpty.current = isEmpty;
  }, [isEmpty]);
}

/**
 * Above every analysis view. Someone who arrives with no filter starts on one dataset, and not on a sum of unlike ones.
 * Someone who names no view either, or comes by the sidebar, also starts on one flow and the latest year.
 */
export function AnalysisRoot() {
  const { data: holdings, isFetching, failure, refetch } = useCall('holdings', {}, { quiet: true });
  const here = useLocation();
  const filter = useFilter();
  const isEmpty = isEmptyFilter(filter);
  const isStart = usePagePath() === '/my-database';
  const [hasArrived, setArrived] = useState(false);
  useNoteClearing(isEmpty);

  const isKnown = holdings !== undefined && !isFetching;
  const holdsAny = (holdings?.records ?? 0) > 0;
  const isUnchosen = isEmpty && holdsAny && (isStart || (here.state === UNCHOSEN && !isFilterCleared.read()));
  const dataset = isKnown && isEmpty && (isUnchosen || !hasArrived) ? openingDataset(holdings) : null;
  const within = dataset === null ? {} : { include: { dataset: [dataset] } };
  const opening = useAnswer(isKnown && isUnchosen ? JSON.stringify([here.key, within]) : null, (read) =>
    openingFilter(within, read),
  );
  const moves = isUnchosen || dataset !== null || (isStart && !isEmpty);
  if (!hasArrived && isKnown && !moves) setArrived(true);

  const newest = holdings?.datasets[0]?.name;
  const name = filter.include?.dataset?.[0] ?? null;
  useEffect(() => {
    if (hasArrived && newest && !isUnchosen) lastDataset.write({ name, newest });
    // An import while the view is open is not a choice of the user's.
    // eslint-disable-next-line react-hooks/exhaustive-deps
  }, [hasArrived, name]);

  if (hasArrived && !moves) return <Outlet />;
  // If the opening fails, the view itself says why.
  const isAwaited = isUnchosen && !opening.failure && (!opening.answer || opening.busy);
  if (!moves || isAwaited) return failure ? <FailedState failure={failure} onRetry={refetch} /> : <LoadingState />;
  // The start has no place in the history, or emptying the filter there would open it anew.
  const path = isStart ? `${here.pathname.replace(/\/+$/, '')}/${VIEW_PATHS.products}` : here.pathname;
  return <Redirect to={path + withFilter(here.search, isEmpty ? (opening.answer ?? within) : filter)} />;
}
