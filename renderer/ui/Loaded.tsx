import type { ReactNode } from 'react';
import type { Failure } from '../client/failure.ts';
import { FailedState, LoadingState } from './states.tsx';

interface LoadedProps<Data> {
  call: { data: Data | undefined; failure: Failure | undefined; refetch: () => void };
  children: (data: Data) => ReactNode;
}

/** A call's answer, or its loading or failed state. */
export function Loaded<Data>({ call: { data, failure, refetch }, children }: LoadedProps<Data>) {
  if (failure) return <FailedState failure={failure} onRetry={refetch} />;
  return data === undefined ? <LoadingState /> : children(data);
}
