import { useEffect, useState } from 'react';
import { AppError } from '../../../../contract/catalogue.ts';
import type { PlainTable } from '../../../../contract/data/fields/index.ts';
import { failureOf, type Failure } from '../../../client/failure.ts';
import { uploadFile } from '../../../client/api/index.ts';

const TYPING_PAUSE_MS = 300;

async function readList(source: File | string): Promise<PlainTable> {
  const table = await uploadFile('readTable', {}, typeof source === 'string' ? new File([source], 'list.txt') : source);
  if (table.columns.length < 2) throw new AppError('lookupNeedsColumns');
  return table;
}

/** The table in a file, or in pasted text. The last one stays while the next is read. */
export function useTable(source: File | string): { table?: PlainTable; failure?: Failure; isReading: boolean } {
  const [last, setLast] = useState<{ source: File | string; table?: PlainTable; failure?: Failure }>();
  const isEmpty = typeof source === 'string' && !source.trim();
  useEffect(() => {
    if (isEmpty) return undefined;
    let isWanted = true;
    const timer = setTimeout(() => {
      readList(source).then(
        (table) => isWanted && setLast({ source, table }),
        (error: unknown) => isWanted && setLast({ source, failure: failureOf(error) }),
      );
    }, TYPING_PAUSE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [source, isEmpty]);
  return isEmpty ? { isReading: false } : { ...last, isReading: last?.source !== source };
}
