import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router';
import { DEMO_MINUTES, demoCalls, demoPath } from '../../../contract/content/leads/index.ts';
import { submitCall, useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { withLocale } from '../../../contract/core/locale-path.ts';
import { AppLink, useAppNavigate } from '../../client/navigation.tsx';
import { useAppSelector } from '../../client/api/store.ts';
import { Redirect } from '../../client/Redirect.tsx';
import { Form, InputField, LongField, useForm } from '../../ui/form/index.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { Pager, usePage } from '../../ui/Pager.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { DemoCard } from './DemoCard.tsx';
import { Agreement, ContactFields, filledIn, FormPage, ownTimeZone, WithContact, type TypedContact } from './parts.tsx';
import { TimeFields, withInstant } from './TimeFields.tsx';

function BookingForm({ known }: { known: TypedContact }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const navigate = useAppNavigate();
  const form = useForm({
    schema: demoCalls.bookDemo.input,
    initial: {
      appointmentTime: '',
      timeZone: ownTimeZone(),
      ...known,
      designation: '',
      description: '',
      agreed: false,
    },
    prepare: (typed) => ({ ...filledIn(withInstant(typed)), locale }),
    submit: async (input) => navigate(demoPath((await submitCall('bookDemo', input)).reference)),
  });
  return (
    <Form form={form} action={t('leads.demo.ask')}>
      <TimeFields field={form.field} />
      <ContactFields field={form.field} />
      <InputField label={t('leads.designation')} autoComplete="organization-title" {...form.field('designation')} />
      <LongField label={t('leads.demo.wish')} {...form.field('description')} />
      <Agreement {...form.field('agreed')} />
    </Form>
  );
}

/** A reference opens its booking to anyone, so those that a user had on screen are closed when they sign out. */
const seenSignedIn = new Set<string>();

function Booking({ reference }: { reference: string }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const isSignedIn = useAppSelector(({ frame }) => frame.signedIn);
  useEffect(() => {
    if (isSignedIn) seenSignedIn.add(reference);
  }, [isSignedIn, reference]);
  const call = useCall('bookedDemo', { reference }, { quiet: true });
  if (!isSignedIn && seenSignedIn.has(reference)) return <Redirect to={withLocale('/schedule', locale)} />;
  return (
    <div className="lead-page">
      <Page title={t('leads.demo.yours')} actions={<LinkButton to="/schedule" text={t('leads.demo.another')} />}>
        <Loaded call={call}>{(demo) => <DemoCard demo={demo} />}</Loaded>
        <p className="muted">{t('leads.demo.keepLink')}</p>
      </Page>
    </div>
  );
}

export function SchedulePage() {
  const { t } = useTranslation();
  const reference = useSearchParams()[0].get('booking');
  if (reference) return <Booking reference={reference} />;
  return (
    <FormPage
      title={t('leads.demo.title')}
      steps={[t('leads.demo.step1'), t('leads.demo.step2'), t('leads.demo.step3', { minutes: DEMO_MINUTES })]}
      also={<AppLink to="/schedule/my-schedule">{t('leads.demo.mine')}</AppLink>}
    >
      <WithContact>{(known) => <BookingForm known={known} />}</WithContact>
    </FormPage>
  );
}

export function MySchedulePage() {
  const { t } = useTranslation();
  const page = usePage(10);
  const call = useCall('myDemos', page, { quiet: true });
  return (
    <Page
      title={t('leads.demo.mine')}
      actions={<LinkButton to="/schedule" intent="primary" icon="plus" text={t('leads.demo.title')} />}
    >
      <Loaded call={call}>
        {({ total, rows }) => (
          <>
            {total === 0 && (
              <div className="panel">
                <EmptyState icon="calendar" title={t('leads.demo.none')} description={t('leads.demo.noneHint')} />
              </div>
            )}
            {rows.map((demo) => (
              <DemoCard key={demo.reference} demo={demo} />
            ))}
            <Pager page={page} total={total} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
