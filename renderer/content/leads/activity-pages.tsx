import { Button } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams, useSearchParams } from 'react-router';
import { idSchema } from '../../../contract/core/paging.ts';
import { activityCalls, type Activity } from '../../../contract/content/leads/index.ts';
import { submitCall, useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink, useAppNavigate } from '../../client/navigation.tsx';
import { Confirm } from '../../ui/Confirm.tsx';
import { Form, InputField, useForm } from '../../ui/form/index.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page, useDocumentTitle } from '../../ui/Page.tsx';
import { EmptyState } from '../../ui/states.tsx';
import {
  ActivityCalendarButton,
  ActivityCard,
  ActivityCover,
  ActivityFacts,
  ActivityState,
} from './activity-parts.tsx';
import { Agreement, ContactFields, filledIn, ownTimeZone, WithContact, type TypedContact } from './parts.tsx';

const ALL = '/activity-registration';

function EntryForm({ aid, known }: { aid: number; known: TypedContact }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const navigate = useAppNavigate();
  const form = useForm({
    schema: activityCalls.enterActivity.input,
    initial: { ...known, designation: '', agreed: false },
    prepare: (typed) => ({ ...filledIn(typed), aid, locale, timeZone: ownTimeZone() }),
    submit: (input) => submitCall('enterActivity', input).then(() => navigate(`${ALL}/success?aid=${aid}`)),
  });
  return (
    <Form form={form} action={t('leads.activity.register')}>
      <ContactFields field={form.field} />
      <InputField
        label={t('kit.optional', { name: t('leads.designation') })}
        autoComplete="organization-title"
        {...form.field('designation')}
      />
      <Agreement {...form.field('agreed')} />
    </Form>
  );
}

function Registration({ activity }: { activity: Activity }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [isLeaving, setLeaving] = useState(false);
  const { aid, state, registered } = activity;
  if (registered && state !== 'over') {
    return (
      <EmptyState icon="tick" title={t('leads.activity.states.registered')}>
        <ActivityCalendarButton activity={activity} />
        <Button text={t('leads.activity.leave')} onClick={() => setLeaving(true)} />
        {isLeaving && (
          <Confirm
            title={t('leads.activity.leave')}
            subject={activity.title[locale]}
            explanation={t('leads.activity.leaveExplained')}
            run={() => submitCall('leaveActivity', { aid })}
            onClose={() => setLeaving(false)}
          />
        )}
      </EmptyState>
    );
  }
  if (state !== 'open') {
    return (
      <EmptyState icon="disable" title={t(`leads.activity.states.${state}`)}>
        <LinkButton to={ALL} text={t('leads.activity.others')} />
      </EmptyState>
    );
  }
  return (
    <>
      <h2>{t('leads.activity.takePlace')}</h2>
      <WithContact>{(known) => <EntryForm aid={aid} known={known} />}</WithContact>
    </>
  );
}

function ActivityPage({ aid }: { aid: number }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const call = useCall('activityDetails', { aid }, { quiet: true });
  useDocumentTitle(call.data?.title[locale] ?? t('leads.activity.title'));
  return (
    <div className="page">
      <AppLink to={ALL}>{`← ${t('leads.activity.all')}`}</AppLink>
      <Loaded call={call}>
        {(activity) => (
          <div className="with-aside activity">
            <article className="panel padded">
              <ActivityCover activity={activity} />
              <h1>{activity.title[locale]}</h1>
              <ActivityState activity={activity} />
              <ActivityFacts activity={activity} />
              <p className="prose">{activity.description[locale]}</p>
            </article>
            <div className="panel padded">
              <Registration activity={activity} />
            </div>
          </div>
        )}
      </Loaded>
    </div>
  );
}

function ActivityList() {
  const { t } = useTranslation();
  const call = useCall('activities', {}, { quiet: true });
  return (
    <Page title={t('leads.activity.title')}>
      <Loaded call={call}>
        {(activities) =>
          activities.length === 0 ? (
            <EmptyState icon="timeline-events" title={t('leads.activity.none')}>
              <LinkButton to="/schedule" text={t('leads.demo.title')} />
            </EmptyState>
          ) : (
            <div className="card-grid">
              {activities.map((activity) => (
                <ActivityCard key={activity.aid} activity={activity} />
              ))}
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}

export function ActivitiesPage() {
  const aid = idSchema.safeParse(useParams().aid).data;
  return aid ? <ActivityPage key={aid} aid={aid} /> : <ActivityList />;
}

export function ActivitySuccessPage() {
  const { t } = useTranslation();
  const locale = useLocale();
  const aid = idSchema.safeParse(useSearchParams()[0].get('aid')).data;
  const activity = useCall('activityDetails', aid ? { aid } : null, { quiet: true }).data;
  const all = <LinkButton to={ALL} text={t('leads.activity.all')} />;
  return (
    <div className="lead-page">
      <Page title={t('leads.activity.registration')}>
        <div className="panel padded lead-done">
          {aid ? (
            <EmptyState icon="tick" title={t('leads.activity.states.registered')} description={activity?.title[locale]}>
              {activity && <ActivityCalendarButton activity={activity} />}
              {all}
            </EmptyState>
          ) : (
            <EmptyState icon="timeline-events" title={t('leads.activity.choose')}>
              {all}
            </EmptyState>
          )}
          {activity && <ActivityFacts activity={activity} />}
        </div>
      </Page>
    </div>
  );
}
