import { Icon } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { PageQuery } from '../../../contract/core/paging.ts';
import { articlePath, type Marked, type NewsCard } from '../../../contract/content/news/index.ts';
import type { CallState } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink } from '../../client/navigation.tsx';
import { formatDate } from '../../client/format.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Pager } from '../../ui/Pager.tsx';

export const PAGE_SIZE = 10;

const marked = (pieces: Marked): ReactNode =>
  pieces.map(({ text, hit }, index) => (hit ? <mark key={index}>{text}</mark> : text));

export function Facts({ card, children }: { card: NewsCard; children?: ReactNode }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { label, level, locked, topic, releaseTime, readCount } = card;
  return (
    <div className="news-facts">
      {label && <span className="badge news-label">{label.name[locale]}</span>}
      {level !== 'public' && (
        <span className="badge news-level">
          <Icon icon={locked ? 'lock' : 'unlock'} size={11} /> {t(`news.levels.${level}`)}
        </span>
      )}
      {topic && <span>{topic.name[locale]}</span>}
      <span>{formatDate(releaseTime)}</span>
      <span>{t('news.reads', { count: readCount })}</span>
      {children}
    </div>
  );
}

export function Card({ card }: { card: NewsCard }) {
  const locale = useLocale();
  const { picture, title, summary, highlights } = card;
  return (
    <article className="news-card">
      <div className="news-cover">
        {picture ? <img src={picture} alt="" loading="lazy" /> : <Icon icon="document" size={28} />}
      </div>
      <div className="news-words">
        <h2>
          <AppLink to={articlePath(card)}>{highlights ? marked(highlights.title[locale]) : title[locale]}</AppLink>
        </h2>
        <p>{highlights ? marked(highlights.excerpt[locale]) : summary[locale]}</p>
        <Facts card={card} />
      </div>
    </article>
  );
}

interface CardListProps {
  call: Pick<CallState<'companyNews'>, 'data' | 'failure' | 'refetch'>;
  page: PageQuery;
  empty: ReactNode;
}

export function CardList({ call, page, empty }: CardListProps) {
  return (
    <div className="panel news-list">
      <Loaded call={call}>
        {({ total, rows }) => (
          <>
            {total === 0 && empty}
            {rows.map((card) => (
              <div key={card.newsId} className="news-row">
                <Card card={card} />
              </div>
            ))}
            <Pager page={page} total={total} />
          </>
        )}
      </Loaded>
    </div>
  );
}
