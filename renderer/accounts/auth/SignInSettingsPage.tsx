import { useTranslation } from 'react-i18next';
import { signInSettingsSchema, type SignInSettings } from '../../../contract/accounts/auth/index.ts';
import { submitCall, useCall } from '../../client/api/index.ts';
import { CheckField, Form, InputField, useForm } from '../../ui/form/index.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { toast } from '../../client/toast.ts';

function SettingsForm({ settings }: { settings: SignInSettings }) {
  const { t } = useTranslation();
  const form = useForm({
    schema: signInSettingsSchema,
    initial: {
      ...settings,
      tokenMinutes: String(settings.tokenMinutes),
      codeResendSeconds: String(settings.codeResendSeconds),
    },
    prepare: (typed) => ({
      ...typed,
      tokenMinutes: Number(typed.tokenMinutes),
      codeResendSeconds: Number(typed.codeResendSeconds),
    }),
    submit: (input) =>
      submitCall('saveSignInSettings', { ...input, shown: settings }).then(() => toast(t('form.saved'))),
  });
  return (
    <div className="panel auth-settings">
      <Form form={form} action={t('common.save')}>
        <InputField
          label={t('auth.settings.tokenMinutes')}
          hint={t('auth.settings.tokenHint')}
          inputMode="numeric"
          {...form.field('tokenMinutes')}
        />
        <InputField label={t('auth.settings.resendSeconds')} inputMode="numeric" {...form.field('codeResendSeconds')} />
        <CheckField {...form.field('staffNeedTotp')}>{t('auth.settings.staffNeedTotp')}</CheckField>
      </Form>
    </div>
  );
}

export function SignInSettingsPage() {
  const { t } = useTranslation();
  const call = useCall('signInSettings', {}, { quiet: true });
  return (
    <Page title={t('auth.settings.title')}>
      <Loaded call={call}>{(settings) => <SettingsForm key={JSON.stringify(settings)} settings={settings} />}</Loaded>
    </Page>
  );
}
