import { useCallback, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { authCalls } from '../../../contract/accounts/auth/index.ts';
import { failureOf } from '../../client/failure.ts';
import { submitCall } from '../../client/api/index.ts';
import { useSignedIn } from '../../client/use-signed-in.ts';
import { Form, InputField, useForm } from '../../ui/form/index.ts';
import { JoinStep } from './JoinStep.tsx';
import { failedWith, type Finish } from './ways.ts';

function SecondStep({ ticket, onBack }: { ticket: string; onBack: () => void }) {
  const { t } = useTranslation();
  const signedIn = useSignedIn();
  const form = useForm({
    schema: authCalls.totpLogin.input,
    initial: { code: '' },
    prepare: ({ code }) => ({ ticket, code }),
    submit: (input) => submitCall('totpLogin', input).then(signedIn),
  });
  return (
    <div className="auth">
      <h1>{t('profile.totp.title')}</h1>
      <p className="muted">{t('auth.enterTotp')}</p>
      <Form form={form} action={t('auth.signIn')}>
        <InputField
          label={t('form.code')}
          inputMode="numeric"
          autoComplete="one-time-code"
          autoFocus
          {...form.field('code')}
        />
      </Form>
      <p className="auth-links">
        <span className="muted">{t('auth.lostAuthenticator')}</span>
        <button type="button" className="text-button" onClick={onBack}>
          {t('auth.back')}
        </button>
      </p>
    </div>
  );
}

/** `secondStep` is the form to show instead of the page, once a sign-in has asked for a further code. */
export function useFinish(onBack?: () => void): { finish: Finish; secondStep: ReactNode } {
  const signedIn = useSignedIn();
  const [asked, setAsked] = useState<{ ticket: string; email?: string }>();
  const finish = useCallback<Finish>(
    async (attempt) => {
      try {
        const signIn = await attempt;
        if (signIn) signedIn(signIn);
      } catch (error) {
        const isJoining = failedWith(error, 'ssoCodeRequired');
        if (!isJoining && !failedWith(error, 'totpRequired')) throw error;
        const { ticket, email } = failureOf(error).params;
        setAsked({ ticket: String(ticket), ...(isJoining && { email: String(email) }) });
      }
    },
    [signedIn],
  );
  if (!asked) return { finish, secondStep: null };
  const step = { ticket: asked.ticket, onBack: onBack ?? (() => setAsked(undefined)) };
  return {
    finish,
    secondStep: asked.email ? <JoinStep {...step} email={asked.email} finish={finish} /> : <SecondStep {...step} />,
  };
}
