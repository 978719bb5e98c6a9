import { useEffect, useState } from 'react';
import type { Draft, FieldPreview } from '../../../contract/data/fields/index.ts';
import { failureOf, type Failure } from '../../client/failure.ts';
import { callServer } from '../../client/api/index.ts';
import { useFilter } from '../../client/filter/index.ts';

const TYPING_PAUSE_MS = 300;

export interface PreviewState {
  /** The last that succeeded. It stays while the next one loads, and while a half-typed draft is at fault. */
  preview: FieldPreview | undefined;
  /** Of the draft as it is now. */
  failure: Failure | undefined;
  isBusy: boolean;
  retry: () => void;
}

/** Asks anew when `definition` is another object. It passes the cache by, since a draft can be megabytes long. */
export function usePreview(definition: Draft | undefined, replaces: string | undefined): PreviewState {
  const filter = useFilter();
  const [round, setRound] = useState(0);
  const [last, setLast] = useState<{ asked: unknown[]; preview?: FieldPreview; failure?: Failure }>();
  useEffect(() => {
    if (!definition) return undefined;
    const asking = new AbortController();
    const { signal } = asking;
    const asked = [definition, filter, round];
    const timer = setTimeout(() => {
      callServer('previewField', { definition, replaces, filter }, { quiet: true, signal }).then(
        (preview) => signal.aborted || setLast({ asked, preview }),
        (error: unknown) => signal.aborted || setLast((before) => ({ ...before, asked, failure: failureOf(error) })),
      );
    }, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      asking.abort();
    };
  }, [definition, replaces, filter, round]);

  const isCurrent = [definition, filter, round].every((part, place) => last?.asked[place] === part);
  return {
    preview: definition && last?.preview,
    failure: isCurrent ? last?.failure : undefined,
    isBusy: definition !== undefined && !isCurrent,
    retry: () => setRound(round + 1),
  };
}
