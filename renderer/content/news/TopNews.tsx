import { useTranslation } from 'react-i18next';
import { useCall } from '../../client/api/index.ts';
import { AppLink } from '../../client/navigation.tsx';
import { Card } from './cards.tsx';

/** For the home page. Without news there is no section. */
export function TopNews() {
  const { t } = useTranslation();
  const cards = useCall('topNews', {}, { quiet: true }).data ?? [];
  if (cards.length === 0) return null;
  return (
    <section className="stack" aria-label={t('news.top')}>
      <header className="section-title">
        <h2>{t('news.top')}</h2>
        <AppLink to="/news">{t('news.all')}</AppLink>
      </header>
      <div className="news-top">
        {cards.map((card) => (
          <Card key={card.newsId} card={card} />
        ))}
      </div>
    </section>
  );
}
