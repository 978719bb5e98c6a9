import { Tab, Tabs } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router';
import { authCalls } from '../../../contract/accounts/auth/index.ts';
import { submitCall, useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink, useAppNavigate } from '../../client/navigation.tsx';
import { CodeField, EmailField, PhoneField } from './contact-fields.tsx';
import { Form, PasswordField, useForm } from '../../ui/form/index.ts';
import { useDocumentTitle } from '../../ui/Page.tsx';
import { toast } from '../../client/toast.ts';
import { tabPanel } from '../../ui/tab-panel.ts';
import { Activation } from './first-password.tsx';
import { likelyDialCode } from './ways.ts';

function Reset() {
  const { t } = useTranslation();
  const locale = useLocale();
  const navigate = useAppNavigate();
  const offered = useCall('signInWays', {}).data;
  const [chosen, choose] = useState('email');
  const byPhone = offered?.phone === true && (chosen === 'phone' || !offered.email);
  const form = useForm({
    schema: authCalls.resetPassword.input,
    initial: {
      email: '',
      dialCode: likelyDialCode(locale),
      phone: '',
      vCode: '',
      newPassword: '',
      confirmPassword: '',
    },
    prepare: ({ email, dialCode, phone, ...rest }) => ({ ...rest, ...(byPhone ? { dialCode, phone } : { email }) }),
    async submit(input) {
      await submitCall('resetPassword', input);
      toast(t('auth.passwordSet'));
      navigate('/sign-in');
    },
  });
  useDocumentTitle(t('auth.resetPassword'));

  const { email, dialCode, phone } = form.values;
  const send = () =>
    byPhone
      ? submitCall('sendPhoneCodeResetPassword', { dialCode, phone, locale })
      : submitCall('sendEmailResetCode', { email, locale });
  return (
    <div className="auth">
      <h1>{t('auth.resetPassword')}</h1>
      {offered?.email && offered.phone && (
        <Tabs id="ways" selectedTabId={chosen} onChange={(id) => choose(String(id))}>
          <Tab id="email" title={t('auth.ways.email')} />
          <Tab id="phone" title={t('auth.ways.phone')} />
        </Tabs>
      )}
      <div {...(offered?.email && offered.phone && tabPanel('ways', chosen))}>
        <Form form={form} action={t('auth.resetPassword')}>
          {byPhone ? (
            <PhoneField dialCode={form.field('dialCode')} phone={form.field('phone')} />
          ) : (
            <EmailField autoFocus {...form.field('email')} />
          )}
          <CodeField key={chosen} send={send} onFailure={form.fail} ifKnown {...form.field('vCode')} />
          <PasswordField
            label={t('form.newPassword')}
            hint={t('form.passwordRule')}
            isNew
            {...form.field('newPassword')}
          />
          <PasswordField
            label={t('form.confirmPassword')}
            autoComplete="new-password"
            {...form.field('confirmPassword')}
          />
        </Form>
      </div>
      <p className="auth-links">
        <AppLink to="/sign-in">{t('auth.back')}</AppLink>
      </p>
    </div>
  );
}

/** An activation link arrives here too, with its key, since this is a page that visitors may open. */
export function ResetPasswordPage() {
  const key = useSearchParams()[0].get('k');
  return key ? <Activation k={key} /> : <Reset />;
}
