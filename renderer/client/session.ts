import { useEffect } from 'react';
import { permits, type Permission } from '../../contract/core/call.ts';
import { desktop, host } from './host/index.ts';
import { api } from './api/client.ts';
import { useCall, type CallState } from './api/index.ts';
import { useAppDispatch, useAppSelector } from './api/store.ts';

export function useUserInfo(): CallState<'getInfo'> {
  return useCall('getInfo', {}, { quiet: true });
}

/** Names the user and, on the desktop, the workspace: whose typing it is that this computer keeps. */
export function useTypist(): string | undefined {
  const userId = useUserInfo().data?.user.userId;
  return userId === undefined ? undefined : `${desktop?.state().workspace?.id ?? ''}.${userId}`;
}

export function usePermission(permission: Permission): boolean {
  return permits(useUserInfo().data?.permissions ?? [], permission);
}

/** Marks cached answers stale as the server's events arrive. */
export function useServerChanges(): void {
  const dispatch = useAppDispatch();
  // On the desktop a signed-out window listens too, to learn of a sign-in in another.
  const listening = useAppSelector(({ frame }) => frame.signedIn) || host.kind === 'desktop';
  useEffect(
    () => (listening ? host.onChange((topic) => dispatch(api.util.invalidateTags([topic]))) : undefined),
    [dispatch, listening],
  );
}
