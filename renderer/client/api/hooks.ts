import { skipToken } from '@reduxjs/toolkit/query/react';
import { useCallback, useEffect, useMemo, useState } from 'react';
import type { CallName } from '../../../contract/calls.ts';
import { store } from './store.ts';
import { api, perform, type CallOptions, type Input, type Output, type ReadRequest } from './client.ts';
import { failureOf, type Failure } from '../failure.ts';

/** Makes a call outside the cache. It throws a `CallError`, after a toast unless `quiet`. */
export function callServer<Name extends CallName>(
  name: Name,
  input: Input<Name>,
  options: CallOptions = {},
): Promise<Output<Name>> {
  return perform(store.dispatch, name, input, options) as Promise<Output<Name>>;
}

/** Puts an answer into the cache, for a `quiet` `useCall` that is still to come. */
export function prefetch<Name extends CallName>(name: Name, input: Input<Name>): void {
  void store.dispatch(api.endpoints.read.initiate({ name, input, quiet: true }, { subscribe: false }));
}

/** A call whose failure a form shows in place. */
export function submitCall<Name extends CallName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
  return callServer(name, input, { quiet: true });
}

/** An `upload` call with one file, whose failure is shown in place. */
export function uploadFile<Name extends CallName>(name: Name, input: Input<Name>, file: File): Promise<Output<Name>> {
  const form = new FormData();
  form.append('file', file);
  return callServer(name, input, { form, quiet: true });
}

export interface CallState<Name extends CallName> {
  /** The last answer. It stays while the next one loads. */
  data: Output<Name> | undefined;
  /** The input that `data` answers. */
  dataInput: Input<Name> | undefined;
  /** Whether `data` answers an earlier input. */
  isStale: boolean;
  isFetching: boolean;
  failure: Failure | undefined;
  refetch: () => void;
}

const listeners = new Map<string, number>();

/** Aborts a first request once nobody waits for it. A refresh goes on, or its entry would keep the old answer. */
export function holdRequest(key: string): () => void {
  listeners.set(key, (listeners.get(key) ?? 0) + 1);
  return () => {
    const left = (listeners.get(key) ?? 1) - 1;
    if (left > 0) listeners.set(key, left);
    else listeners.delete(key);
    setTimeout(() => {
      const request = JSON.parse(key) as ReadRequest;
      if (listeners.has(key) || api.endpoints.read.select(request)(store.getState()).data) return;
      store.dispatch(api.util.getRunningQueryThunk('read', request))?.abort();
    });
  };
}

/** Reads through the cache, and again whenever a topic that the call reads changes. `null` asks nothing. */
export function useCall<Name extends CallName>(
  name: Name,
  input: Input<Name> | null,
  { quiet = false }: Pick<CallOptions, 'quiet'> = {},
): CallState<Name> {
  const key = input === null ? null : JSON.stringify({ name, input, quiet });
  const request = useMemo(() => (key === null ? skipToken : (JSON.parse(key) as ReadRequest)), [key]);
  const { data, currentData, error, isFetching, refetch } = api.useReadQuery(request);
  useEffect(() => (key === null ? undefined : holdRequest(key)), [key]);

  const answer = key === null ? undefined : data;
  const aborted = error !== undefined && 'name' in error && error.name === 'AbortError';
  return {
    data: answer?.output as Output<Name> | undefined,
    dataInput: answer?.input as Input<Name> | undefined,
    isStale: answer !== undefined && currentData === undefined,
    isFetching,
    failure: error && !aborted && !isFetching ? failureOf(error) : undefined,
    refetch: useCallback(() => {
      if (key !== null) void refetch();
    }, [key, refetch]),
  };
}

export interface Action<Name extends CallName> {
  /** Never rejects: it gives `undefined` after a failure. */
  run: (input: Input<Name>) => Promise<Output<Name> | undefined>;
  isRunning: boolean;
  failure: Failure | undefined;
}

/** A call that changes something, with its state for a button or a form. */
export function useAction<Name extends CallName>(
  name: Name,
  { quiet = false }: Pick<CallOptions, 'quiet'> = {},
): Action<Name> {
  const [state, setState] = useState<{ isRunning: boolean; failure?: Failure }>({ isRunning: false });
  const run = useCallback(
    async (input: Input<Name>) => {
      setState({ isRunning: true });
      try {
        const output = await callServer(name, input, { quiet });
        setState({ isRunning: false });
        return output;
      } catch (error) {
        setState({ isRunning: false, failure: failureOf(error) });
        return undefined;
      }
    },
    [name, quiet],
  );
  return { run, isRunning: state.isRunning, failure: state.failure };
}
