import { useEffect, useEffectEvent, useState } from 'react';
import type { CallName } from '../../../contract/calls.ts';
import type { Read } from '../../../presentation/panels/index.ts';
import { CallError, failureOf, type Failure } from '../failure.ts';
import { api, type Input, type Output, type ReadRequest } from './client.ts';
import { holdRequest } from './hooks.ts';
import { store } from './store.ts';

export interface Asked<Answer> {
  /** The last answer. It stays while the next one loads. */
  answer: Answer | undefined;
  /** Whether `answer` answers an earlier question. */
  busy: boolean;
  failure: Failure | undefined;
  refetch: () => void;
}

/** Reads through the cache, and tells when something that it gave has changed. After `signal`, it answers no more. */
function cachedReader(signal: AbortSignal, onChange: () => void): Read {
  return <Name extends CallName>(name: Name, input: Input<Name>) =>
    new Promise<Output<Name>>((resolve, reject) => {
      if (signal.aborted) return;
      const key = JSON.stringify({ name, input, quiet: true });
      const request = JSON.parse(key) as ReadRequest;
      const select = api.endpoints.read.select(request);
      const forceRefetch = select(store.getState()).isError;
      const reading = store.dispatch(api.endpoints.read.initiate(request, { forceRefetch }));
      let given: { outcome: unknown } | undefined;
      const look = (): void => {
        const { data, error, isLoading, isError } = select(store.getState());
        const outcome = isError || data;
        if (isLoading || (given && given.outcome === outcome)) return;
        if (given || !outcome) onChange();
        else if (isError) reject(new CallError(failureOf(error)));
        else resolve(data.output as Output<Name>);
        given = { outcome };
      };
      for (const release of [() => reading.unsubscribe(), holdRequest(key), store.subscribe(look)])
        signal.addEventListener('abort', release);
      look();
    });
}

/** Runs `ask`, which may make several calls, again whenever `key` or one of their answers changes. `null` asks nothing. */
export function useAnswer<Answer>(key: string | null, ask: (read: Read) => Promise<Answer>): Asked<Answer> {
  const [last, setLast] = useState<{ key: string; answer?: Answer; failure?: Failure }>();
  const [round, setRound] = useState(0);
  const run = useEffectEvent(ask);
  useEffect(() => {
    if (key === null) return undefined;
    const asking = new AbortController();
    const { signal } = asking;
    run(cachedReader(signal, () => setRound(round + 1))).then(
      (answer) => signal.aborted || setLast({ key, answer }),
      (error: unknown) => signal.aborted || setLast({ key, failure: failureOf(error) }),
    );
    return () => asking.abort();
  }, [key, round]);

  const answer = key === null ? undefined : last?.answer;
  return {
    answer,
    busy: answer !== undefined && last?.key !== key,
    failure: last?.key === key ? last.failure : undefined,
    refetch() {
      setLast(undefined);
      setRound(round + 1);
    },
  };
}
