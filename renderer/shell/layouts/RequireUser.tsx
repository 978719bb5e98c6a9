import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { ENVELOPE_CODES } from '../../../contract/core/envelope.ts';
import { useLocale } from '../../client/i18n.ts';
import { withLocale } from '../../../contract/core/locale-path.ts';
import { useUserInfo } from '../../client/session.ts';
import { Redirect } from '../../client/Redirect.tsx';
import { FailedState, LoadingState } from '../../ui/states.tsx';

export function RequireUser({ children }: { children: ReactNode }) {
  const { data, failure, refetch } = useUserInfo();
  const locale = useLocale();
  // Another page may be opened before the first redirect has finished, and needs one of its own.
  const { key } = useLocation();
  if (failure?.code === ENVELOPE_CODES.unauthorized) return <Redirect key={key} to={withLocale('/sign-in', locale)} />;
  if (data) return children;
  return failure ? <FailedState failure={failure} onRetry={refetch} /> : <LoadingState />;
}
