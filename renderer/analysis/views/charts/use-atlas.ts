import { useEffect, useState } from 'react';
import { failureOf, type Failure } from '../../../client/api/index.ts';
import type { Asked } from '../../panels/context.ts';

/** A large table of places as a chart's source, fetched only by the map that needs it. */
export function useAtlas<Atlas>(load: () => Promise<Atlas>): Asked<Atlas> {
  const [outcome, setOutcome] = useState<{ answer?: Atlas; failure?: Failure }>();
  useEffect(() => {
    if (outcome) return;
    load().then(
      (answer) => setOutcome({ answer }),
      (error: unknown) => setOutcome({ failure: failureOf(error) }),
    );
  }, [load, outcome]);
  return { answer: outcome?.answer, failure: outcome?.failure, busy: false, refetch: () => setOutcome(undefined) };
}
