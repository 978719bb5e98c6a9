import { useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router';
import type { SignIn } from '../../../contract/accounts/auth/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import { failureOf, failureText, type Failure } from '../../client/failure.ts';
import { submitCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { useAppNavigate } from '../../client/navigation.tsx';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { useDocumentTitle } from '../../ui/Page.tsx';
import { EmptyState, LoadingState } from '../../ui/states.tsx';
import { useFinish } from './SecondStep.tsx';
import { endSso } from './sso.ts';

async function signInWith(query: URLSearchParams): Promise<SignIn> {
  const [code, sso, error] = ['code', 'sso', 'error'].map((name) => query.get(name));
  if (error) throw new AppError(error === 'ssoDeclined' ? error : 'ssoRefused');
  if (sso) return endSso(sso);
  if (!code) throw new AppError('loginLinkIncomplete');
  return submitCall('setToken', { code });
}

/** Where a login link, or the return from single sign-on, arrives with its one-time code. */
export function SetTokenPage() {
  const { t } = useTranslation();
  const locale = useLocale();
  const navigate = useAppNavigate();
  const [query] = useSearchParams();
  const { finish, secondStep } = useFinish(() => navigate('/sign-in'));
  const [failure, setFailure] = useState<Failure>();
  useDocumentTitle(t('auth.signIn'));

  // A code works once, and React may run an effect twice.
  const spent = useRef<string>(null);
  useEffect(() => {
    if (spent.current === query.toString()) return;
    spent.current = query.toString();
    finish(signInWith(query)).catch((error: unknown) => setFailure(failureOf(error)));
  }, [query, finish]);

  if (!failure) return secondStep || <LoadingState />;
  return (
    <EmptyState icon="key" title={t('auth.linkFailed')} description={failureText(failure, locale)}>
      <LinkButton to="/sign-in" intent="primary" text={t('auth.signIn')} />
    </EmptyState>
  );
}
