import { Icon } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { toHttpRequest } from '../../../contract/core/request.ts';
import { activityCalls, momentIn, wallTime, zoneLabel, type Activity } from '../../../contract/content/leads/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink } from '../../client/navigation.tsx';
import { CalendarButton, ownTimeZone } from './parts.tsx';

/** In the reader's zone. The end's date is left out if it is the start's. */
function spanOf({ startTime, endTime }: Activity): string {
  const zone = ownTimeZone();
  const [start, end] = [wallTime(startTime, zone), wallTime(endTime, zone)];
  const until = end.startsWith(start.slice(0, 10)) ? end.slice(11) : end;
  return `${`${start} – ${until}`.replaceAll('T', ' ')} (${zoneLabel(startTime, zone)})`;
}

export function ActivityState({ activity: { state, registered, placesLeft } }: { activity: Activity }) {
  const { t } = useTranslation();
  const shown = registered && state !== 'over' ? 'registered' : state;
  return (
    <span className="badge lead-state" data-state={shown}>
      {shown === 'open' && placesLeft !== null
        ? t('leads.activity.placesLeft', { count: placesLeft })
        : t(`leads.activity.states.${shown}`)}
    </span>
  );
}

export function ActivityCover({ activity: { picture } }: { activity: Activity }) {
  return (
    <div className="activity-cover">
      {picture ? <img src={picture} alt="" loading="lazy" /> : <Icon icon="timeline-events" size={28} />}
    </div>
  );
}

export function ActivityFacts({ activity }: { activity: Activity }) {
  const { t } = useTranslation();
  const locale = useLocale();
  return (
    <dl className="facts">
      <dt>{t('leads.activity.when')}</dt>
      <dd>{spanOf(activity)}</dd>
      <dt>{t('leads.activity.where')}</dt>
      <dd>{activity.place[locale]}</dd>
      <dt>{t('leads.activity.deadline')}</dt>
      <dd>{momentIn(activity.deadline, ownTimeZone())}</dd>
    </dl>
  );
}

export function ActivityCard({ activity }: { activity: Activity }) {
  const locale = useLocale();
  return (
    <AppLink className="panel activity-card" to={`/activity-registration/${activity.aid}`}>
      <ActivityCover activity={activity} />
      <h2>{activity.title[locale]}</h2>
      <p className="muted">{spanOf(activity)}</p>
      <p className="muted">{activity.place[locale]}</p>
      <ActivityState activity={activity} />
    </AppLink>
  );
}

export function ActivityCalendarButton({ activity: { aid } }: { activity: Activity }) {
  const { url } = toHttpRequest(activityCalls.activityCalendar, { aid, locale: useLocale() });
  return <CalendarButton url={url} name={`activity-${aid}`} />;
}
