import { Callout } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { authCalls } from '../../../contract/accounts/auth/index.ts';
import { submitCall, useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink } from '../../client/navigation.tsx';
import { CodeField, EmailField, PhoneField } from './contact-fields.tsx';
import { CheckField, Form, InputField, PasswordField, useForm } from '../../ui/form/index.ts';
import { useDocumentTitle } from '../../ui/Page.tsx';
import { useFinish } from './SecondStep.tsx';
import { SsoButton } from './SsoButton.tsx';
import { Terms } from './Terms.tsx';
import { likelyDialCode } from './ways.ts';

const BLANK = {
  fullName: '',
  email: '',
  code: '',
  phone: '',
  companyName: '',
  department: '',
  password: '',
  agreed: false,
};

export function RegisterPage() {
  const { t } = useTranslation();
  const locale = useLocale();
  const offered = useCall('signInWays', {}).data;
  const { finish, secondStep } = useFinish();
  const form = useForm({
    schema: authCalls.register.input,
    initial: { ...BLANK, dialCode: likelyDialCode(locale) },
    submit: (input) => finish(submitCall('register', { ...input, locale })),
  });
  useDocumentTitle(t('auth.createAccount'));
  if (secondStep) return secondStep;

  const send = () => submitCall('sendEmailRegisterCode', { email: form.values.email, locale });
  return (
    <div className="auth">
      <h1>{t('auth.createAccount')}</h1>
      {offered?.email === false ? (
        <Callout compact>{t('auth.noRegistering')}</Callout>
      ) : (
        <Form form={form} action={t('auth.register')}>
          <InputField label={t('form.fullName')} autoComplete="name" autoFocus {...form.field('fullName')} />
          <EmailField {...form.field('email')} />
          <CodeField send={send} onFailure={form.fail} {...form.field('code')} />
          <PhoneField dialCode={form.field('dialCode')} phone={form.field('phone')} />
          <div className="field-pair">
            <InputField label={t('form.company')} autoComplete="organization" {...form.field('companyName')} />
            <InputField label={t('form.department')} {...form.field('department')} />
          </div>
          <PasswordField label={t('form.password')} hint={t('form.passwordRule')} isNew {...form.field('password')} />
          <CheckField {...form.field('agreed')}>
            <Terms sentence="auth.agree" />
          </CheckField>
        </Form>
      )}
      <SsoButton finish={finish} />
      <p className="auth-links">
        <AppLink to="/sign-in">{t('auth.haveAccount')}</AppLink>
      </p>
    </div>
  );
}
