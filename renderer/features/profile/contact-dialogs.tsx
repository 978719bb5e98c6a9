import { useTranslation } from 'react-i18next';
import { profileCalls } from '../../../contract/profile/index.ts';
import { submitCall, useCall } from '../../app/api/index.ts';
import { useLocale } from '../../app/i18n.ts';
import { CodeField, EmailField, FormDialog, PhoneField, useForm } from '../../ui/form/index.ts';
import { likelyDialCode } from '../auth/index.ts';
import { filled, HolderPassword, type DialogProps } from './parts.tsx';

export function EmailDialog({ user, onClose }: DialogProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const form = useForm({
    schema: profileCalls.updateEmail.input,
    initial: { email: '', vCode: '', password: '' },
    prepare: filled,
    submit: (input) => submitCall('updateEmail', input).then(onClose),
  });
  const send = () => submitCall('sendEmailChangeCode', { email: form.values.email, locale });
  return (
    <FormDialog title={t('profile.changeEmail')} action={t('common.save')} form={form} onClose={onClose}>
      <EmailField autoFocus {...form.field('email')} />
      <CodeField send={send} onFailure={form.fail} {...form.field('vCode')} />
      <HolderPassword user={user} {...form.field('password')} />
    </FormDialog>
  );
}

export function PhoneDialog({ user, onClose }: DialogProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const needsCode = useCall('signInWays', {}).data?.phone;
  const form = useForm({
    schema: profileCalls.updatePhoneAndCompany.input,
    initial: { dialCode: likelyDialCode(locale), phone: '', vCode: '', password: '' },
    prepare: filled,
    submit: (input) => submitCall('updatePhoneAndCompany', input).then(onClose),
  });
  const { dialCode, phone } = form.values;
  const send = () => submitCall('sendPhoneChangeCode', { dialCode, phone, locale });
  return (
    <FormDialog title={t('profile.changePhone')} action={t('common.save')} form={form} onClose={onClose}>
      <PhoneField dialCode={form.field('dialCode')} phone={form.field('phone')} />
      {needsCode && <CodeField send={send} onFailure={form.fail} {...form.field('vCode')} />}
      <HolderPassword user={user} {...form.field('password')} />
    </FormDialog>
  );
}
