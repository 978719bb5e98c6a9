import { Code } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { profileCalls } from '../../../contract/accounts/profile/index.ts';
import { submitCall, type Output } from '../../client/api/index.ts';
import { FormDialog, InputField, PasswordField, useForm, type Binding } from '../../ui/form/index.ts';
import { QrCode } from '../../ui/QrCode.tsx';
import { toast } from '../../client/toast.ts';
import { filled, HolderPassword, type DialogProps } from './parts.tsx';

export function PasswordDialog({ onClose }: DialogProps) {
  const { t } = useTranslation();
  const form = useForm({
    schema: profileCalls.changePassword.input,
    initial: { oldPassword: '', newPassword: '', confirmPassword: '' },
    async submit(input) {
      await submitCall('changePassword', input);
      toast(t('auth.passwordSet'));
      onClose();
    },
  });
  return (
    <FormDialog title={t('profile.changePassword')} action={t('common.save')} form={form} onClose={onClose}>
      <PasswordField label={t('form.currentPassword')} autoFocus {...form.field('oldPassword')} />
      <PasswordField label={t('form.newPassword')} hint={t('form.passwordRule')} isNew {...form.field('newPassword')} />
      <PasswordField label={t('form.confirmPassword')} autoComplete="new-password" {...form.field('confirmPassword')} />
      <p className="muted">{t('profile.othersSignedOut')}</p>
    </FormDialog>
  );
}

function AppCode({ onValueChange, ...field }: Binding<string>) {
  const { t } = useTranslation();
  // Apps show the code in two groups.
  const typed = (text: string): void => onValueChange(text.replaceAll(' ', ''));
  return (
    <InputField
      label={t('profile.totp.code')}
      inputMode="numeric"
      autoComplete="one-time-code"
      autoFocus
      onValueChange={typed}
      {...field}
    />
  );
}

export function TotpOnDialog({ user, onClose, totpKey }: DialogProps & { totpKey: Output<'beginTotp'> }) {
  const { t } = useTranslation();
  const form = useForm({
    schema: profileCalls.enableTotp.input,
    initial: { code: '', password: '' },
    prepare: filled,
    submit: (input) => submitCall('enableTotp', input).then(onClose),
  });
  return (
    <FormDialog title={t('profile.totp.title')} action={t('profile.totp.turnOn')} form={form} onClose={onClose}>
      <div className="totp-key">
        <QrCode text={totpKey.uri} label={t('profile.totp.qr')} size={160} />
        <div>
          <p>{t('profile.totp.scan')}</p>
          <Code>{totpKey.secret.replace(/.{4}(?=.)/g, '$& ')}</Code>
        </div>
      </div>
      <AppCode {...form.field('code')} />
      <HolderPassword user={user} {...form.field('password')} />
      <p className="muted">{t('profile.othersSignedOut')}</p>
    </FormDialog>
  );
}

export function TotpOffDialog({ onClose }: DialogProps) {
  const { t } = useTranslation();
  const form = useForm({
    schema: profileCalls.disableTotp.input,
    initial: { code: '' },
    submit: (input) => submitCall('disableTotp', input).then(onClose),
  });
  return (
    <FormDialog
      title={t('profile.totp.title')}
      action={t('profile.totp.turnOff')}
      intent="danger"
      form={form}
      onClose={onClose}
    >
      <AppCode {...form.field('code')} />
    </FormDialog>
  );
}
