import { lazy, Suspense } from 'react';
import { LoadingState } from '../../../ui/states.tsx';

const RecordsTable = lazy(async () => ({ default: (await import('./RecordsTable.tsx')).RecordsTable }));

export function LazyRecordsTable() {
  return (
    <Suspense fallback={<LoadingState />}>
      <RecordsTable />
    </Suspense>
  );
}
