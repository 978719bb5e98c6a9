import { useTranslation } from 'react-i18next';
import { authCalls } from '../../../contract/accounts/auth/index.ts';
import { failureText } from '../../client/failure.ts';
import { submitCall, useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink, useAppNavigate } from '../../client/navigation.tsx';
import { returnPath } from '../../client/remembered.ts';
import { useUserInfo } from '../../client/session.ts';
import { Form, PasswordField, useForm } from '../../ui/form/index.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { useDocumentTitle } from '../../ui/Page.tsx';
import { EmptyState, LoadingState } from '../../ui/states.tsx';
import { toast } from '../../client/toast.ts';

function FirstPassword({ k, account, next }: { k?: string; account: string; next: string }) {
  const { t } = useTranslation();
  const navigate = useAppNavigate();
  const form = useForm({
    schema: authCalls.initPassword.input,
    initial: { password: '', confirmPassword: '' },
    async submit(input) {
      await submitCall('initPassword', { ...input, k });
      toast(t('auth.passwordSet'));
      navigate(next, { replace: true });
    },
  });
  useDocumentTitle(t('auth.firstPassword'));
  return (
    <div className="auth">
      <h1>{t('auth.firstPassword')}</h1>
      <p className="muted">{t('auth.firstPasswordFor', { account })}</p>
      <Form form={form} action={t('auth.firstPassword')}>
        <PasswordField
          label={t('form.newPassword')}
          hint={t('auth.firstPasswordRule')}
          isNew
          autoFocus
          {...form.field('password')}
        />
        <PasswordField
          label={t('form.confirmPassword')}
          autoComplete="new-password"
          {...form.field('confirmPassword')}
        />
      </Form>
      <p className="auth-links">
        <AppLink to={next}>{t('auth.later')}</AppLink>
      </p>
    </div>
  );
}

export function Activation({ k }: { k: string }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { data, failure } = useCall('getUserByK', { k }, { quiet: true });
  if (data) return <FirstPassword k={k} account={data.email} next="/sign-in" />;
  if (!failure) return <LoadingState />;
  return (
    <EmptyState icon="key" title={t('auth.activationFailed')} description={failureText(failure, locale)}>
      <LinkButton to="/sign-in" intent="primary" text={t('auth.signIn')} />
    </EmptyState>
  );
}

export function InitializePasswordPage() {
  const user = useUserInfo().data?.user;
  return user && <FirstPassword account={user.email ?? user.userName} next={returnPath.read()} />;
}
