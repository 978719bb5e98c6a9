import { useTranslation } from 'react-i18next';
import { codeSchema } from '../../../contract/accounts/auth/index.ts';
import { profileCalls } from '../../../contract/accounts/profile/index.ts';
import { submitCall, useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { CodeField, EmailField, likelyDialCode, PhoneField } from '../auth/index.ts';
import { FormDialog, InputField, useForm } from '../../ui/form/index.ts';
import { filled, HolderPassword, type DialogProps } from './parts.tsx';

/** With `present`, the dialog proves what the account has, and asks for nothing new. */
type ContactProps = DialogProps & { present?: string | null };

export function EmailDialog({ user, onClose, present }: ContactProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const form = useForm({
    schema: profileCalls.updateEmail.input,
    initial: { email: present ?? '', vCode: '', password: '' },
    prepare: filled,
    submit: (input) => submitCall('updateEmail', input).then(onClose),
  });
  const send = () => submitCall('sendEmailChangeCode', { email: form.values.email, locale });
  return (
    <FormDialog
      title={t(present ? 'profile.confirmEmail' : 'profile.changeEmail')}
      action={t(present ? 'profile.confirm' : 'common.save')}
      form={form}
      onClose={onClose}
    >
      <EmailField autoFocus readOnly={Boolean(present)} {...form.field('email')} />
      <CodeField send={send} onFailure={form.fail} {...form.field('vCode')} />
      <HolderPassword user={user} {...form.field('password')} />
    </FormDialog>
  );
}

export function PhoneDialog({ user, onClose, present }: ContactProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const needsCode = useCall('signInWays', {}).data?.phone;
  const form = useForm({
    schema: profileCalls.updatePhoneAndCompany.input.extend({ vCode: needsCode ? codeSchema : codeSchema.optional() }),
    initial: { dialCode: likelyDialCode(locale), phone: present ?? '', vCode: '', password: '' },
    prepare: filled,
    submit: (input) => submitCall('updatePhoneAndCompany', input).then(onClose),
  });
  const { dialCode, phone } = form.values;
  const send = () => submitCall('sendPhoneChangeCode', { dialCode, phone, locale });
  return (
    <FormDialog
      title={t(present ? 'profile.confirmPhone' : 'profile.changePhone')}
      action={t(present ? 'profile.confirm' : 'common.save')}
      form={form}
      onClose={onClose}
    >
      {present ? (
        <InputField readOnly label={t('form.phone')} {...form.field('phone')} />
      ) : (
        <PhoneField dialCode={form.field('dialCode')} phone={form.field('phone')} />
      )}
      {needsCode && <CodeField send={send} onFailure={form.fail} {...form.field('vCode')} />}
      <HolderPassword user={user} {...form.field('password')} />
    </FormDialog>
  );
}

export const ConfirmEmailDialog = (props: DialogProps) => <EmailDialog {...props} present={props.user.email} />;
export const ConfirmPhoneDialog = (props: DialogProps) => <PhoneDialog {...props} present={props.user.phone} />;
