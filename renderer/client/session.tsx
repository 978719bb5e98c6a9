import { useEffect, type ReactNode } from 'react';
import { Navigate, useLocation } from 'react-router';
import { permits, type Permission } from '../../contract/core/call.ts';
import { ENVELOPE_CODES } from '../../contract/core/envelope.ts';
import { desktop, host } from './host/index.ts';
import { FailedState, LoadingState } from '../ui/states.tsx';
import { api } from './api/client.ts';
import { useCall, type CallState } from './api/index.ts';
import { useLocale } from './i18n.ts';
import { withLocale } from './locale-path.ts';
import { useAppDispatch, useAppSelector } from './store.ts';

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

export function RequireUser({ children }: { children: ReactNode }) {
  const { data, failure, refetch } = useUserInfo();
  const locale = useLocale();
  // Another page may be opened before the first redirect has finished, and needs one of its own.
  const { key } = useLocation();
  if (failure?.code === ENVELOPE_CODES.unauthorized)
    return <Navigate key={key} to={withLocale('/sign-in', locale)} replace />;
  if (data) return children;
  return failure ? <FailedState failure={failure} onRetry={refetch} /> : <LoadingState />;
}
