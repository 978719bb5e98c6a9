import { calls, type CallName } from '../../../contract/calls.ts';
import { permits, type Call } from '../../../contract/core/call.ts';
import { toHttpRequest } from '../../../contract/core/request.ts';
import { callName, permissionOf, type Resource } from '../../../contract/platform/kit/index.ts';
import { submitCall, useCall, type CallState } from '../../client/api/index.ts';
import { useUserInfo } from '../../client/session.ts';

// A resource's calls are made from its declaration, so the typed client does not know their names.
const nameOf = (resource: Resource, operation: string) => callName(resource, operation) as CallName;

export type ResourceRead<Output> = Pick<CallState<CallName>, 'failure' | 'refetch' | 'isFetching'> & {
  data: Output | undefined;
};

export function useResourceRead<Output>(
  resource: Resource,
  operation: string,
  input: object | null,
): ResourceRead<Output> {
  return useCall(nameOf(resource, operation), input, { quiet: true }) as ResourceRead<Output>;
}

export function callResource(resource: Resource, operation: string, input: object): Promise<unknown> {
  return submitCall(nameOf(resource, operation), input);
}

export function addressOf(resource: Resource, operation: string, input: object): string {
  return toHttpRequest<Call>(calls[nameOf(resource, operation)], input).url;
}

export function useMay(resource: Resource): (verb: string) => boolean {
  const granted = useUserInfo().data?.permissions ?? [];
  return (verb) => permits(granted, permissionOf(resource, verb));
}
