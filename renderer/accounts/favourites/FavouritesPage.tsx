import { Button, Checkbox, Icon } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { FAVOURITE_TYPES, type FavouriteKind, type TargetId } from '../../../contract/accounts/favourites/index.ts';
import { useAction, useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink } from '../../client/navigation.tsx';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { Pager, useListQuery, usePage } from '../../ui/Pager.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { Switcher } from '../../ui/Switcher.tsx';

const KINDS = ['news', 'product', 'company'] as const;
const ICONS = { news: 'document', product: 'cube', company: 'office' } as const;
const FOUND_AT = { news: '/news', product: '/eShop', company: '/my-database/trader' };

function Shelf({ kind }: { kind: FavouriteKind }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const page = usePage(20);
  const type = FAVOURITE_TYPES[kind];
  const call = useCall('myFavorites', { ...page, type }, { quiet: true });
  const cancel = useAction('cancelFavorites');
  const [ticked, setTicked] = useState<TargetId[]>([]);
  const shown = call.data?.rows.map(({ targetId }) => targetId) ?? [];
  const targetIds = shown.filter((id) => ticked.includes(id));
  return (
    <div className="panel favourites">
      <Loaded call={call}>
        {({ total, rows }) =>
          total === 0 ? (
            <EmptyState icon="star-empty" title={t('favourites.none')} description={t(`favourites.hints.${kind}`)}>
              <LinkButton to={FOUND_AT[kind]} text={t(`favourites.browse.${kind}`)} />
            </EmptyState>
          ) : (
            <>
              <div className="favourite favourites-bar">
                <Checkbox
                  label={t('favourites.chooseAll')}
                  checked={targetIds.length === shown.length}
                  indeterminate={targetIds.length > 0 && targetIds.length < shown.length}
                  onChange={({ target }) => setTicked(target.checked ? shown : [])}
                />
                <Button
                  icon="trash"
                  text={t('favourites.removeChosen')}
                  disabled={targetIds.length === 0}
                  loading={cancel.isRunning}
                  onClick={() => void cancel.run({ type, targetIds })}
                />
              </div>
              {rows.map(({ targetId, title, summary, picture, link }) => (
                <div key={targetId} className="favourite">
                  <Checkbox
                    aria-label={title[locale]}
                    checked={ticked.includes(targetId)}
                    onChange={({ target }) =>
                      setTicked(target.checked ? [...ticked, targetId] : ticked.filter((id) => id !== targetId))
                    }
                  />
                  <span className="favourite-picture">
                    {picture ? <img src={picture} alt="" loading="lazy" /> : <Icon icon={ICONS[kind]} size={20} />}
                  </span>
                  <div>
                    <AppLink to={link}>{title[locale]}</AppLink>
                    <p className="muted ellipsis">{summary[locale]}</p>
                  </div>
                </div>
              ))}
              <Pager page={page} total={total} />
            </>
          )
        }
      </Loaded>
    </div>
  );
}

export function FavouritesPage() {
  const { t } = useTranslation();
  const [query, change] = useListQuery();
  const kind = KINDS.find((one) => one === query.get('kind')) ?? 'news';
  return (
    <Page title={t('favourites.title')}>
      <div className="toolbar">
        <Switcher
          label={t('favourites.kind')}
          options={KINDS}
          labelOf={(one) => t(`favourites.kinds.${one}`)}
          value={kind}
          onChange={(one) => change({ kind: one })}
        />
      </div>
      <Shelf key={kind} kind={kind} />
    </Page>
  );
}
