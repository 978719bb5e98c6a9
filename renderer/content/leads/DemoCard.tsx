import { Button } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { toHttpRequest } from '../../../contract/core/request.ts';
import {
  DEMO_STATUSES,
  demoCalls,
  momentIn,
  OPEN_DEMO,
  wallTime,
  type Demo,
} from '../../../contract/content/leads/index.ts';
import { submitCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { Confirm } from '../../ui/Confirm.tsx';
import { FormDialog, useForm } from '../../ui/form/index.ts';
import { CalendarButton, ownTimeZone } from './parts.tsx';
import { TimeFields, withInstant } from './TimeFields.tsx';

function MoveDialog({ demo: { reference, appointmentTime, timeZone }, onClose }: { demo: Demo; onClose: () => void }) {
  const { t } = useTranslation();
  const form = useForm({
    schema: demoCalls.moveDemo.input,
    initial: { appointmentTime: wallTime(appointmentTime, timeZone), timeZone },
    prepare: (typed) => ({ ...withInstant(typed), reference }),
    submit: (input) => submitCall('moveDemo', input).then(onClose),
  });
  return (
    <FormDialog title={t('leads.demo.move')} action={t('service.send')} form={form} onClose={onClose}>
      <p>{t('leads.demo.moveExplained')}</p>
      <TimeFields field={form.field} />
    </FormDialog>
  );
}

export function DemoCard({ demo }: { demo: Demo }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [dialog, setDialog] = useState<'move' | 'cancel'>();
  const { reference, appointmentTime, timeZone, status, meetingUrl, remarks } = demo;
  const here = ownTimeZone();
  const isElsewhere = wallTime(appointmentTime, here) !== wallTime(appointmentTime, timeZone);
  const close = (): void => setDialog(undefined);
  return (
    <article className="panel padded demo">
      <header>
        <h2>{momentIn(appointmentTime, timeZone)}</h2>
        <span className="badge lead-state" data-state={status}>
          {DEMO_STATUSES[status][locale]}
        </span>
      </header>
      <p className="muted">
        {t(`leads.demo.next.${status}`)}{' '}
        {isElsewhere && t('leads.demo.here', { time: momentIn(appointmentTime, here) })}
      </p>
      <dl className="facts">
        <dt>{t('form.company')}</dt>
        <dd>{`${demo.companyName} · ${demo.designation}`}</dd>
        <dt>{t('leads.demo.wish')}</dt>
        <dd>{demo.description}</dd>
        {meetingUrl && status === 'confirmed' && (
          <>
            <dt>{t('leads.demo.link')}</dt>
            <dd>
              <a href={meetingUrl} target="_blank" rel="noreferrer">
                {meetingUrl}
              </a>
            </dd>
          </>
        )}
        {remarks && (
          <>
            <dt>{t('leads.demo.remarks')}</dt>
            <dd>{remarks}</dd>
          </>
        )}
      </dl>
      {OPEN_DEMO.includes(status) && (
        <div className="toolbar">
          {status === 'confirmed' && (
            <CalendarButton url={toHttpRequest(demoCalls.demoCalendar, { reference }).url} name="demo" />
          )}
          <Button
            intent={status === 'undetermined' ? 'primary' : 'none'}
            text={t('leads.demo.move')}
            onClick={() => setDialog('move')}
          />
          <Button variant="minimal" text={t('leads.demo.cancel')} onClick={() => setDialog('cancel')} />
        </div>
      )}
      {dialog === 'move' && <MoveDialog demo={demo} onClose={close} />}
      {dialog === 'cancel' && (
        <Confirm
          title={t('leads.demo.cancel')}
          subject={`${demo.companyName} · ${momentIn(appointmentTime, timeZone)}`}
          explanation={t('leads.demo.cancelExplained')}
          run={() => submitCall('cancelDemo', { reference })}
          onClose={close}
        />
      )}
    </article>
  );
}
