import { Button } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useUserInfo } from '../../client/session.ts';
import { host } from '../../client/host/index.ts';
import { EmailField, Terms } from '../../accounts/auth/index.ts';
import { CheckField, InputField, type Binding } from '../../ui/form/index.ts';
import { Page } from '../../ui/Page.tsx';
import { LoadingState } from '../../ui/states.tsx';
import { toastFailure } from '../../client/toast.ts';

export type TypedContact = Record<'fullName' | 'email' | 'phone' | 'companyName', string>;

export const ownTimeZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** A field that was left empty is not sent, so its rule says that it is missing or lets it be. */
export const filledIn = (values: object): Record<string, unknown> =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== ''));

/** Waits once to learn who is signed in, so that a form starts with what is known of them. */
export function WithContact({ children }: { children: (known: TypedContact) => ReactNode }) {
  const { data, failure } = useUserInfo();
  const [isKnown, setKnown] = useState(false);
  if (!isKnown && (data ?? failure)) setKnown(true);
  if (!isKnown) return <LoadingState />;
  const user = data?.user;
  return children({
    fullName: user?.nickName ?? '',
    email: user?.email ?? '',
    phone: user?.phone ?? '',
    companyName: user?.companyName ?? '',
  });
}

export function ContactFields({ field }: { field: (name: keyof TypedContact) => Binding<string> }) {
  const { t } = useTranslation();
  return (
    <>
      <div className="field-pair">
        <InputField label={t('form.fullName')} autoComplete="name" {...field('fullName')} />
        <InputField label={t('form.company')} autoComplete="organization" {...field('companyName')} />
      </div>
      <div className="field-pair">
        <EmailField {...field('email')} />
        <InputField
          label={t('kit.optional', { name: t('form.phone') })}
          type="tel"
          autoComplete="tel"
          {...field('phone')}
        />
      </div>
    </>
  );
}

export function Agreement(field: Binding<boolean>) {
  return (
    <CheckField {...field}>
      <Terms sentence="auth.agreeToPrivacy" />
    </CheckField>
  );
}

interface FormPageProps {
  title: string;
  /** What happens, in order. */
  steps: string[];
  /** Links below the steps. */
  also?: ReactNode;
  children: ReactNode;
}

/** A form beside the account of what follows it. */
export function FormPage({ title, steps, also, children }: FormPageProps) {
  const { t } = useTranslation();
  return (
    <div className="lead-page">
      <Page title={title}>
        <div className="with-aside">
          <div className="panel padded">{children}</div>
          <section className="panel padded">
            <h2>{t('leads.howItWorks')}</h2>
            <ol className="lead-steps">
              {steps.map((step) => (
                <li key={step}>{step}</li>
              ))}
            </ol>
            {also}
          </section>
        </div>
      </Page>
    </div>
  );
}

export function CalendarButton({ url, name }: { url: string; name: string }) {
  const { t } = useTranslation();
  return (
    <Button
      icon="calendar"
      text={t('leads.addToCalendar')}
      onClick={() => void host.saveFile(url, `${name}.ics`).catch(toastFailure)}
    />
  );
}
