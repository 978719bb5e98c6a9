import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { User } from '../../../contract/accounts/profile/index.ts';
import { serviceCalls } from '../../../contract/content/service/index.ts';
import { submitCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { useUserInfo } from '../../client/session.ts';
import { EmailField, Terms } from '../../accounts/auth/index.ts';
import { CheckField, Form, InputField, LongField, useForm } from '../../ui/form/index.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { useDocumentTitle } from '../../ui/Page.tsx';
import { EmptyState, LoadingState } from '../../ui/states.tsx';

function ContactForm({ user, onSent }: { user?: User; onSent: () => void }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const known = {
    fullName: user?.nickName ?? '',
    email: user?.email ?? '',
    phone: user?.phone ?? '',
    companyName: user?.companyName ?? '',
  };
  const form = useForm({
    schema: serviceCalls.sendLeaveMsg.input,
    initial: { ...known, content: '', agreed: false },
    prepare: (typed) => ({
      ...typed,
      phone: typed.phone || undefined,
      companyName: typed.companyName || undefined,
      locale,
    }),
    submit: (input) => submitCall('sendLeaveMsg', input).then(onSent),
  });
  return (
    <div className="auth">
      <h1>{t('service.contact')}</h1>
      <Form form={form} action={t('service.send')}>
        <InputField label={t('form.fullName')} autoComplete="name" {...form.field('fullName')} />
        <EmailField {...form.field('email')} />
        <div className="field-pair">
          <InputField
            label={t('kit.optional', { name: t('form.phone') })}
            type="tel"
            autoComplete="tel"
            {...form.field('phone')}
          />
          <InputField
            label={t('kit.optional', { name: t('form.company') })}
            autoComplete="organization"
            {...form.field('companyName')}
          />
        </div>
        <LongField label={t('service.message')} {...form.field('content')} />
        <CheckField {...form.field('agreed')}>
          <Terms sentence="auth.agreeToPrivacy" />
        </CheckField>
      </Form>
    </div>
  );
}

export function ContactPage() {
  const { t } = useTranslation();
  const { data, failure } = useUserInfo();
  const [isSent, setSent] = useState(false);
  // Asking again must not replace a visitor's half-filled form with a spinner.
  const [isKnown, setKnown] = useState(false);
  if (!isKnown && (data ?? failure)) setKnown(true);
  useDocumentTitle(t('service.contact'));
  if (!isSent) return isKnown ? <ContactForm user={data?.user} onSent={() => setSent(true)} /> : <LoadingState />;
  return (
    <EmptyState icon="tick" title={t('service.sent')} description={t('service.sentHint')}>
      <LinkButton to="/" text={t('frame.returnHome')} />
    </EmptyState>
  );
}
