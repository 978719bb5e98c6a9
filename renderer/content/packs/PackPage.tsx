import { Callout } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router';
import { idSchema } from '../../../contract/core/paging.ts';
import { itemKey, marketLabel, periodLabel } from '../../../contract/shop/orders/index.ts';
import { MAX_PACK_FILE_BYTES, type PackDetails } from '../../../contract/content/packs/index.ts';
import { VALID_MONTHS } from '../../../contract/shop/purchases/index.ts';
import { submitCall, uploadFile, useCall } from '../../client/api/index.ts';
import { useCurrency } from '../../client/currency.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink } from '../../client/navigation.tsx';
import { usePermission } from '../../client/session.ts';
import { formatDate, formatNumber } from '../../client/format.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { Cover, FileList, FileManager, Purchase } from '../../shop/listing/index.ts';

function Offer({ pack }: { pack: PackDetails }) {
  const { t } = useTranslation();
  const { productPackageId, heldUntil } = pack;
  return (
    <aside className="panel listing-purchase">
      <Cover picture={pack.picture} icon="box" />
      {heldUntil !== null && (
        <Callout intent="success" compact>
          {t('packs.heldUntil', { date: formatDate(heldUntil) })} <AppLink to="/my-database">{t('packs.open')}</AppLink>
        </Callout>
      )}
      <Purchase
        listed={pack}
        item={{ kind: 'pack', productPackageId }}
        renew={heldUntil !== null}
        terms={t('packs.term', { months: VALID_MONTHS })}
      />
    </aside>
  );
}

function Files({ pack: { productPackageId, files, heldUntil } }: { pack: PackDetails }) {
  const { t } = useTranslation();
  if (usePermission('content:pack:edit'))
    return (
      <Panel title={t('packs.files')}>
        <FileManager
          files={files}
          addText={t('packs.addFile')}
          maxBytes={MAX_PACK_FILE_BYTES}
          upload={(file) => uploadFile('uploadPackFile', { productPackageId }, file)}
          remove={(id) => submitCall('removePackFile', { id })}
        />
      </Panel>
    );
  return <FileList title={t('packs.files')} files={files} isLocked={heldUntil === null} />;
}

function PackView({ pack }: { pack: PackDetails }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { name, description, lines, records } = pack;
  return (
    <Page title={name[locale]} actions={<LinkButton to="/data-collect" variant="minimal" text={t('packs.all')} />}>
      <div className="listing-columns">
        <div>
          <p className="panel prose listing-padded">{description[locale]}</p>
          <Panel title={t('packs.lines')} hint={t('common.records', { count: records })}>
            <table className="plain-table">
              <thead>
                <tr>
                  <th>{t('packs.product')}</th>
                  <th>{t('packs.market')}</th>
                  <th>{t('packs.period')}</th>
                  <th className="number">{t('packs.records')}</th>
                </tr>
              </thead>
              <tbody>
                {lines.map(({ item, product, records: count }) => (
                  <tr key={itemKey(item)}>
                    <td>
                      <AppLink to={`/eShop/detail?productId=${item.productId}`}>{product[locale]}</AppLink>
                    </td>
                    <td>{marketLabel(item, locale)}</td>
                    <td>{periodLabel(item)}</td>
                    <td className="number">{formatNumber(count)}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          </Panel>
          <Files pack={pack} />
        </div>
        <Offer pack={pack} />
      </div>
    </Page>
  );
}

export function PackPage() {
  const { t } = useTranslation();
  const productPackageId = idSchema.safeParse(useParams().id).data;
  const currencyCode = useCurrency();
  const call = useCall('packDetails', productPackageId ? { productPackageId, currencyCode } : null, { quiet: true });
  if (!productPackageId || call.failure?.key === 'apiMsg.notFound')
    return (
      <Page title={t('packs.title')}>
        <EmptyState icon="box" title={productPackageId ? t('packs.gone') : t('packs.choose')}>
          <LinkButton to="/data-collect" intent="primary" text={t('packs.all')} />
        </EmptyState>
      </Page>
    );
  return <Loaded call={call}>{(pack) => <PackView pack={pack} />}</Loaded>;
}
