import { Button } from '@blueprintjs/core';
import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router';
import { idSchema } from '../../../contract/core/paging.ts';
import type { Article } from '../../../contract/content/news/index.ts';
import { useAction, useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink, useAppNavigate } from '../../client/navigation.tsx';
import { useUserInfo } from '../../client/session.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { useDocumentTitle } from '../../ui/Page.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { Facts } from './cards.tsx';
import { RichTextView } from './RichTextView.tsx';

function Reactions({
  article: { newsId, liked, likes, favorited, favorites },
  isSignedIn,
}: {
  article: Article;
  isSignedIn: boolean;
}) {
  const { t } = useTranslation();
  const navigate = useAppNavigate();
  const like = useAction('likeNews');
  const keep = useAction('saveFavorite');
  const drop = useAction('cancelFavorites');
  const signedIn = (act: () => Promise<unknown>) => () => (isSignedIn ? void act() : navigate('/sign-in'));
  return (
    <div className="toolbar">
      <Button
        icon="thumbs-up"
        intent={liked ? 'primary' : 'none'}
        aria-pressed={liked}
        text={t('news.like', { total: likes })}
        onClick={signedIn(() => like.run({ newsId, liked: !liked }))}
      />
      <Button
        icon={favorited ? 'star' : 'star-empty'}
        intent={favorited ? 'primary' : 'none'}
        aria-pressed={favorited}
        text={t('news.favourite', { total: favorites })}
        onClick={signedIn(() => (favorited ? drop.run({ targetIds: [newsId] }) : keep.run({ targetId: newsId })))}
      />
    </div>
  );
}

function ArticleView({ article }: { article: Article }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const isSignedIn = Boolean(useUserInfo().data);
  const { newsId, kind, title, summary, source, picture, industry, content, level, locked, products } = article;
  const { run: countRead } = useAction('countRead', { quiet: true });
  useEffect(() => {
    if (!locked) void countRead({ newsId });
  }, [countRead, newsId, locked]);
  return (
    <article className="panel news-article">
      <AppLink to={kind === 'company' ? '/company-news' : '/news'}>{t(`news.${kind}`)}</AppLink>
      <h1>{title[locale]}</h1>
      <Facts card={article}>
        {industry && <span>{industry.name[locale]}</span>}
        {source[locale] && <span>{t('news.source', { source: source[locale] })}</span>}
      </Facts>
      {summary[locale] && <p className="news-summary">{summary[locale]}</p>}
      {picture && <img src={picture} alt="" />}
      {content ? (
        <RichTextView text={content[locale]} />
      ) : (
        <EmptyState icon="lock" title={level === 'member' ? t('news.forMembers') : t('news.forUsers')}>
          {isSignedIn ? (
            <LinkButton to="/eShop" intent="primary" text={t('news.join')} />
          ) : (
            <LinkButton to="/sign-in" intent="primary" text={t('news.signIn')} />
          )}
        </EmptyState>
      )}
      <footer>
        <Reactions article={article} isSignedIn={isSignedIn} />
        <div className="toolbar">
          {products.map(({ id, name }) => (
            <LinkButton
              key={id}
              to={`/eShop/detail?productId=${id}`}
              variant="minimal"
              intent="primary"
              icon="cube"
              text={name[locale]}
            />
          ))}
        </div>
      </footer>
    </article>
  );
}

export function ArticlePage() {
  const { t } = useTranslation();
  const locale = useLocale();
  const newsId = idSchema.safeParse(useParams().newsId).data;
  const call = useCall('newsDetails', newsId ? { newsId } : null, { quiet: true });
  useDocumentTitle(call.data?.title[locale] ?? t('news.trade'));
  if (!newsId || call.failure?.key === 'apiMsg.notFound')
    return (
      <EmptyState icon="document" title={newsId ? t('news.gone') : t('news.choose')}>
        <LinkButton to="/news" intent="primary" text={t('news.all')} />
      </EmptyState>
    );
  return <Loaded call={call}>{(article) => <ArticleView article={article} />}</Loaded>;
}
