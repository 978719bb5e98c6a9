import { lazy, Suspense } from 'react';
import { LoadingState } from '../../../ui/states.tsx';
import { defineLook } from '../../panels/index.ts';

const RecordsTable = lazy(async () => ({ default: (await import('./RecordsTable.tsx')).RecordsTable }));

/** It asks for its rows as they are scrolled to. */
export const recordsLook = defineLook({
  render: () => (
    <Suspense fallback={<LoadingState />}>
      <RecordsTable />
    </Suspense>
  ),
});
