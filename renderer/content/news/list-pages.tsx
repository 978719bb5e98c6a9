import { Button, InputGroup } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { idSchema } from '../../../contract/core/paging.ts';
import { toQueryString } from '../../../contract/core/request.ts';
import { useCall, type Output } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { useAppNavigate } from '../../client/navigation.tsx';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Page } from '../../ui/Page.tsx';
import { useListQuery, usePage } from '../../ui/Pager.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { CardList, PAGE_SIZE } from './cards.tsx';

const MAX_KEYWORD = 200;

function SearchForm({ keyword }: { keyword: string }) {
  const { t } = useTranslation();
  const navigate = useAppNavigate();
  const [typed, setTyped] = useState(keyword);
  return (
    <form
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        navigate(typed.trim() ? `/news/search-for-news?${toQueryString({ keyword: typed.trim() })}` : '/news');
      }}
    >
      <InputGroup
        type="search"
        aria-label={t('news.search')}
        placeholder={t('news.search')}
        maxLength={MAX_KEYWORD}
        value={typed}
        onValueChange={setTyped}
        rightElement={<Button type="submit" variant="minimal" icon="search" title={t('news.find')} />}
      />
    </form>
  );
}

function Choices({ name, units = [] }: { name: 'topicId' | 'industryId'; units?: Output<'newsUnits'>['topics'] }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [query, change] = useListQuery();
  if (units.length === 0) return null;
  const choices = [
    { value: '', text: t('news.any') },
    ...units.map((unit) => ({ value: String(unit.id), text: unit.name[locale] })),
  ];
  return (
    <section className="news-choices">
      <h2>{t(`news.${name}`)}</h2>
      {choices.map(({ value, text }) => (
        <button
          key={value}
          type="button"
          aria-pressed={value === (query.get(name) ?? '')}
          onClick={() => change({ [name]: value })}
        >
          {text}
        </button>
      ))}
    </section>
  );
}

/** The trade news, or with a keyword what a search finds. */
export function NewsPage() {
  const { t } = useTranslation();
  const [query] = useListQuery();
  const page = usePage(PAGE_SIZE);
  const keyword = (query.get('keyword') ?? '').trim().slice(0, MAX_KEYWORD);
  const idIn = (name: string) => idSchema.safeParse(query.get(name)).data;
  const wanted = { ...page, topicId: idIn('topicId'), industryId: idIn('industryId') };
  const listed = useCall('newsByTopic', keyword ? null : wanted, { quiet: true });
  const found = useCall('searchNews', keyword ? { ...wanted, keyword } : null, { quiet: true });
  const units = useCall('newsUnits', {}, { quiet: true }).data;
  const empty =
    query.size > 0 ? (
      <EmptyState icon="search" title={t('news.noMatch')} description={t('news.noMatchHint')}>
        <LinkButton to="/news" text={t('news.all')} />
      </EmptyState>
    ) : (
      <EmptyState icon="document" title={t('news.none')} />
    );
  return (
    <Page
      title={t('news.trade')}
      subject={found.data && t('news.found', { count: found.data.total, keyword })}
      actions={<LinkButton to="/company-news" variant="minimal" text={t('news.company')} />}
    >
      <div className="news-columns">
        <aside>
          <SearchForm key={keyword} keyword={keyword} />
          <Choices name="topicId" units={units?.topics} />
          <Choices name="industryId" units={units?.industries} />
        </aside>
        <CardList call={keyword ? found : listed} page={page} empty={empty} />
      </div>
    </Page>
  );
}

export function CompanyNewsPage() {
  const { t } = useTranslation();
  const page = usePage(PAGE_SIZE);
  const call = useCall('companyNews', page, { quiet: true });
  return (
    <Page title={t('news.company')} actions={<LinkButton to="/news" variant="minimal" text={t('news.trade')} />}>
      <CardList call={call} page={page} empty={<EmptyState icon="document" title={t('news.none')} />} />
    </Page>
  );
}

export function MyNewsPage() {
  const { t } = useTranslation();
  const page = usePage(PAGE_SIZE);
  const call = useCall('myNews', page, { quiet: true });
  const empty = (
    <EmptyState icon="document" title={t('news.none')} description={t('news.mineHint')}>
      <LinkButton to="/news" text={t('news.all')} />
    </EmptyState>
  );
  return (
    <Page title={t('news.mine')}>
      <CardList call={call} page={page} empty={empty} />
    </Page>
  );
}
