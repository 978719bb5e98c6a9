import { useTranslation } from 'react-i18next';
import type { WebinarCard } from '../../../contract/content/webinars/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { Cover, ListedPrice, ListingCard } from '../../shop/listing/index.ts';
import { meetingSpan } from './timing.ts';

export function WebinarCover({ webinar: { picture, state } }: { webinar: WebinarCard }) {
  const { t } = useTranslation();
  return (
    <Cover picture={picture} icon="video">
      <span className="badge" data-state={state}>
        {t(`webinars.states.${state}`)}
      </span>
    </Cover>
  );
}

/** `isOwn` leads to the pages inside My Database. */
export function WebinarGrid({ webinars, isOwn }: { webinars: WebinarCard[]; isOwn?: boolean }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const pageOf = (id: number): string =>
    isOwn ? `/my-database/my-webinar/details?webinarId=${id}` : `/webinar/webinar-detail/${id}`;
  return (
    <div className="listing-grid">
      {webinars.map((webinar) => (
        <ListingCard
          key={webinar.webinarId}
          cover={<WebinarCover webinar={webinar} />}
          title={webinar.title[locale]}
          to={pageOf(webinar.webinarId)}
          facts={meetingSpan(webinar, locale)}
          description={webinar.description[locale]}
        >
          {webinar.held ? <span className="badge">{t('webinars.held')}</span> : <ListedPrice of={webinar} />}
          <span className="muted">{webinar.industry?.[locale]}</span>
        </ListingCard>
      ))}
    </div>
  );
}
