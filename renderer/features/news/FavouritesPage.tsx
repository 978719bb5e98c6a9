import { Button, Checkbox } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useAction, useCall } from '../../app/api/index.ts';
import { useLocale } from '../../app/i18n.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Page } from '../../ui/Page.tsx';
import { usePage } from '../../ui/Pager.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { CardList, PAGE_SIZE } from './cards.tsx';

export function FavouritesPage() {
  const { t } = useTranslation();
  const locale = useLocale();
  const page = usePage(PAGE_SIZE);
  const call = useCall('myFavorites', page, { quiet: true });
  const cancel = useAction('cancelFavorites');
  const [ticked, setTicked] = useState<number[]>([]);
  const shown = call.data?.rows.map(({ newsId }) => newsId) ?? [];
  const targetIds = shown.filter((id) => ticked.includes(id));
  const actions = (
    <>
      <Button text={t('news.chooseAll')} disabled={shown.length === 0} onClick={() => setTicked(shown)} />
      <Button
        icon="trash"
        text={t('news.removeChosen')}
        disabled={targetIds.length === 0}
        loading={cancel.isRunning}
        onClick={() => void cancel.run({ targetIds })}
      />
    </>
  );
  const empty = (
    <EmptyState icon="star-empty" title={t('news.noFavourites')} description={t('news.noFavouritesHint')}>
      <LinkButton to="/news" text={t('news.all')} />
    </EmptyState>
  );
  return (
    <Page title={t('news.favourites')} actions={actions}>
      <CardList
        {...{ call, page, empty }}
        before={({ newsId, title }) => (
          <Checkbox
            aria-label={title[locale]}
            checked={ticked.includes(newsId)}
            onChange={({ target }) =>
              setTicked(target.checked ? [...ticked, newsId] : ticked.filter((id) => id !== newsId))
            }
          />
        )}
      />
    </Page>
  );
}
