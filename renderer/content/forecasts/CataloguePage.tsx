import { useTranslation } from 'react-i18next';
import { VALID_MONTHS } from '../../../contract/shop/purchases/index.ts';
import { useCall } from '../../client/api/index.ts';
import { useCurrency } from '../../client/currency.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { Pager, usePage } from '../../ui/Pager.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { useKeyword } from '../../shop/listing/index.ts';
import { ForecastGrid } from './cards.tsx';

const PAGE_SIZE = 12;

export function CataloguePage() {
  const { t } = useTranslation();
  const { keyword, box } = useKeyword(t('forecasts.search'));
  const page = usePage(PAGE_SIZE);
  const call = useCall('forecasts', { ...page, keyword, currencyCode: useCurrency() }, { quiet: true });
  return (
    <Page title={t('forecasts.title')} subject={t('forecasts.explained', { months: VALID_MONTHS })} actions={box}>
      <Loaded call={call}>
        {({ total, rows }) => (
          <>
            {total === 0 && (
              <EmptyState icon="predictive-analysis" title={keyword ? t('forecasts.noMatch') : t('forecasts.none')}>
                <LinkButton to="/eShop" text={t('packs.toShop')} />
              </EmptyState>
            )}
            <ForecastGrid forecasts={rows} />
            <Pager page={page} total={total} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
