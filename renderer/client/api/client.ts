import { createAction, type Dispatch } from '@reduxjs/toolkit';
import { createApi, fakeBaseQuery } from '@reduxjs/toolkit/query/react';
import { calls, type CallName, type Calls } from '../../../contract/calls.ts';
import type { Call, InputOf, OutputOf } from '../../../contract/core/call.ts';
import { ENVELOPE_CODES } from '../../../contract/core/envelope.ts';
import { TOPICS } from '../../../contract/core/events.ts';
import { host } from '../host/index.ts';
import { toastFailure } from '../toast.ts';
import { CallError, deservesToast, failureOf, type Failure } from '../failure.ts';
import { inPrecedence } from './precedence.ts';
import { send } from './send.ts';

export type Input<Name extends CallName> = InputOf<Calls[Name]>;
export type Output<Name extends CallName> = OutputOf<Calls[Name]>;

export interface CallOptions {
  /** No toast: the caller shows the failure in place. */
  quiet?: boolean;
  signal?: AbortSignal;
  /** The multipart body of an `upload` call. */
  form?: FormData;
}

export interface ReadRequest {
  name: CallName;
  input: unknown;
  quiet: boolean;
}

export const sessionRefused = createAction('session/refused');

/** The one way to the server, with the error rules that every call shares. */
export async function perform(
  dispatch: Dispatch,
  name: CallName,
  input: unknown,
  { quiet, signal, form }: CallOptions,
): Promise<unknown> {
  const call: Call = calls[name];
  try {
    const output = await send(call, input, { client: host.kind, signal, form });
    if (call.changes) dispatch(api.util.invalidateTags([...call.changes]));
    return output;
  } catch (error) {
    signal?.throwIfAborted();
    const failure = failureOf(error);
    if (failure.code === ENVELOPE_CODES.unauthorized) dispatch(sessionRefused());
    else if (!quiet && deservesToast(failure)) toastFailure(failure);
    throw new CallError(failure);
  }
}

/** One endpoint caches every reading call of the contract, tagged with the topics that the call reads. */
export const api = createApi({
  baseQuery: fakeBaseQuery<Failure>(),
  tagTypes: TOPICS,
  keepUnusedDataFor: 120,
  endpoints: (build) => ({
    read: build.query<{ input: unknown; output: unknown }, ReadRequest>({
      async queryFn({ name, input, quiet }, { dispatch, signal }) {
        try {
          const output = await inPrecedence(name, () => perform(dispatch, name, input, { quiet, signal }));
          return { data: { input, output } };
        } catch (error) {
          return { error: failureOf(error) };
        }
      },
      providesTags: (_answer, _error, { name }) => calls[name].reads ?? [],
    }),
  }),
});
