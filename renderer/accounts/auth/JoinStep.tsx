import { useTranslation } from 'react-i18next';
import { ssoCalls } from '../../../contract/accounts/sso/index.ts';
import { submitCall } from '../../client/api/index.ts';
import { Form, InputField, useForm } from '../../ui/form/index.ts';
import type { Finish } from './ways.ts';

interface JoinStepProps {
  ticket: string;
  email: string;
  finish: Finish;
  onBack: () => void;
}

/** Asks for the code that joins a single sign-on to the account with the same address. */
export function JoinStep({ ticket, email, finish, onBack }: JoinStepProps) {
  const { t } = useTranslation();
  const form = useForm({
    schema: ssoCalls.ssoJoin.input,
    initial: { vCode: '' },
    prepare: ({ vCode }) => ({ ticket, vCode }),
    submit: (input) => finish(submitCall('ssoJoin', input)),
  });
  return (
    <div className="auth">
      <h1>{t('auth.join.title')}</h1>
      <p className="muted">{t('auth.join.explanation', { email })}</p>
      <Form form={form} action={t('auth.signIn')}>
        <InputField
          label={t('form.code')}
          inputMode="numeric"
          autoComplete="one-time-code"
          autoFocus
          {...form.field('vCode')}
        />
      </Form>
      <p className="auth-links">
        <button type="button" className="text-button" onClick={onBack}>
          {t('auth.back')}
        </button>
      </p>
    </div>
  );
}
