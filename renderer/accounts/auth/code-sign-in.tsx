import { Code } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { z } from 'zod';
import { authCalls } from '../../../contract/accounts/auth/index.ts';
import { submitCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { CodeField, EmailField, PhoneField } from './contact-fields.tsx';
import { Form, InputField, useForm } from '../../ui/form/index.ts';
import { likelyDialCode, type Finish } from './ways.ts';

const LOGIN_LINK_COMMAND = 'portolan login-link NAME';

export function EmailSignIn({ finish }: { finish: Finish }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const form = useForm({
    schema: authCalls.emailCodeLogin.input,
    initial: { email: '', vCode: '' },
    submit: (input) => finish(submitCall('emailCodeLogin', input)),
  });
  const send = () => submitCall('sendEmailLoginCode', { email: form.values.email, locale });
  return (
    <Form form={form} action={t('auth.signIn')}>
      <EmailField autoFocus {...form.field('email')} />
      <CodeField send={send} onFailure={form.fail} ifKnown {...form.field('vCode')} />
    </Form>
  );
}

export function PhoneSignIn({ finish }: { finish: Finish }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const form = useForm({
    schema: authCalls.phoneCodeLogin.input,
    initial: { dialCode: likelyDialCode(locale), phone: '', vCode: '' },
    submit: (input) => finish(submitCall('phoneCodeLogin', input)),
  });
  const { dialCode, phone } = form.values;
  const send = () => submitCall('sendPhoneCodeLogin', { dialCode, phone, locale });
  return (
    <Form form={form} action={t('auth.signIn')}>
      <p className="muted">{t('auth.phoneMustBeConfirmed')}</p>
      <PhoneField dialCode={form.field('dialCode')} phone={form.field('phone')} />
      <CodeField send={send} onFailure={form.fail} ifKnown {...form.field('vCode')} />
    </Form>
  );
}

const linkSchema = z.object({ link: z.string('loginLinkIncomplete').min(1, 'loginLinkIncomplete') });

/** Takes a whole login link, or only its code. */
function codeOf(text: string): string | null {
  const typed = text.trim();
  return /^[\w-]{1,200}$/.test(typed) ? typed : new URLSearchParams(typed.split('?')[1]).get('code');
}

export function LinkSignIn({ finish }: { finish: Finish }) {
  const { t } = useTranslation();
  const form = useForm({
    schema: linkSchema,
    initial: { link: '' },
    prepare: ({ link }) => ({ link: codeOf(link) }),
    submit: ({ link }) => finish(submitCall('setToken', { code: link })),
  });
  const hint = (
    <>
      {t('auth.linkExplained')} <Code>{LOGIN_LINK_COMMAND}</Code>
    </>
  );
  return (
    <Form form={form} action={t('auth.signIn')}>
      <InputField label={t('auth.link')} hint={hint} autoComplete="off" autoFocus {...form.field('link')} />
    </Form>
  );
}
