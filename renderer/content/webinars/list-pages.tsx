import { HTMLSelect } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { idSchema } from '../../../contract/core/paging.ts';
import { WEBINAR_STATES } from '../../../contract/content/webinars/index.ts';
import { useCall } from '../../client/api/index.ts';
import { useCurrency } from '../../client/currency.ts';
import { useLocale } from '../../client/i18n.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { Pager, useListQuery, usePage } from '../../ui/Pager.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { Switcher } from '../../ui/Switcher.tsx';
import { useKeyword } from '../../shop/listing/index.ts';
import { WebinarGrid } from './cards.tsx';
import { useStateChanges } from './timing.ts';

const PAGE_SIZE = 12;

function WebinarList({ isOwn }: { isOwn: boolean }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [query, change] = useListQuery();
  const { keyword, box } = useKeyword(t('webinars.search'));
  const page = usePage(PAGE_SIZE);
  const state = WEBINAR_STATES.find((one) => one === query.get('state'));
  const industryId = idSchema.safeParse(query.get('industryId')).data;
  const input = { ...page, keyword, state, industryId, currencyCode: useCurrency() };
  const call = useCall(isOwn ? 'myWebinars' : 'webinars', input, { quiet: true });
  const { counts, industries = [] } = useCall('webinarDashboard', isOwn ? null : {}, { quiet: true }).data ?? {};
  useStateChanges(call.data?.rows, call.refetch);
  const isNarrowed = Boolean(keyword) || state !== undefined || industryId !== undefined;

  return (
    <Page title={isOwn ? t('webinars.mine') : t('webinars.title')} subject={t('webinars.ownZone')} actions={box}>
      <div className="toolbar webinar-filters">
        <Switcher
          label={t('webinars.state')}
          options={['all', ...WEBINAR_STATES]}
          labelOf={(option) =>
            t(`webinars.states.${option}`) + (counts && option !== 'all' ? ` (${counts[option]})` : '')
          }
          value={state ?? 'all'}
          onChange={(chosen) => change({ state: chosen === 'all' ? undefined : chosen })}
        />
        {industries.length > 1 && (
          <HTMLSelect
            aria-label={t('webinars.industry')}
            value={industryId ?? ''}
            options={[
              { value: '', label: t('webinars.allIndustries') },
              ...industries.map(({ id, name }) => ({ value: id, label: name[locale] })),
            ]}
            onChange={({ target }) => change({ industryId: target.value })}
          />
        )}
      </div>
      <Loaded call={call}>
        {({ total, rows }) => (
          <>
            {total === 0 && (
              <EmptyState
                icon="video"
                title={isNarrowed ? t('webinars.noMatch') : isOwn ? t('webinars.noneHeld') : t('webinars.none')}
              >
                {isOwn ? (
                  <LinkButton to="/webinar" intent="primary" text={t('webinars.all')} />
                ) : (
                  <LinkButton to="/news" text={t('shop.nav.news')} />
                )}
              </EmptyState>
            )}
            <WebinarGrid webinars={rows} isOwn={isOwn} />
            <Pager page={page} total={total} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

export const WebinarsPage = () => <WebinarList isOwn={false} />;
export const MyWebinarsPage = () => <WebinarList isOwn />;
