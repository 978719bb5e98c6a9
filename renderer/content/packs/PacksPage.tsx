import { useTranslation } from 'react-i18next';
import { useCall } from '../../client/api/index.ts';
import { useCurrency } from '../../client/currency.ts';
import { useUserInfo } from '../../client/session.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { Pager, usePage } from '../../ui/Pager.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { useKeyword } from '../../shop/listing/index.ts';
import { PackGrid } from './cards.tsx';

const PAGE_SIZE = 12;

export function PacksPage() {
  const { t } = useTranslation();
  const { keyword, box } = useKeyword(t('packs.search'));
  const page = usePage(PAGE_SIZE);
  const call = useCall('packs', { ...page, keyword, currencyCode: useCurrency() }, { quiet: true });
  const own = useCall('myPacks', useUserInfo().data ? {} : null, { quiet: true }).data ?? [];
  return (
    <Page title={t('packs.title')} subject={t('packs.explained')} actions={box}>
      <Loaded call={call}>
        {({ total, rows }) => (
          <>
            {total === 0 && (
              <EmptyState icon="box" title={keyword ? t('packs.noMatch') : t('packs.none')}>
                <LinkButton to="/eShop" text={t('packs.toShop')} />
              </EmptyState>
            )}
            <PackGrid packs={rows} />
            <Pager page={page} total={total} />
          </>
        )}
      </Loaded>
      {own.length > 0 && (
        <section className="stack">
          <header className="section-title">
            <h2>{t('packs.mine')}</h2>
          </header>
          <PackGrid packs={own} />
        </section>
      )}
    </Page>
  );
}
