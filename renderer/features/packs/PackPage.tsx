import { Button, Callout } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router';
import { messageText } from '../../../contract/catalogue.ts';
import { idSchema } from '../../../contract/core/paging.ts';
import { itemKey, marketLabel, periodLabel } from '../../../contract/orders/index.ts';
import type { PackDetails } from '../../../contract/packs/index.ts';
import { VALID_MONTHS } from '../../../contract/purchases/index.ts';
import { useAction, useCall } from '../../app/api/index.ts';
import { useCurrency } from '../../app/currency.ts';
import { useLocale } from '../../app/i18n.ts';
import { AppLink, useAppNavigate } from '../../app/navigation.tsx';
import { useUserInfo } from '../../app/session.tsx';
import { FileButtons } from '../../ui/FileButtons.tsx';
import { formatBytes, formatDate, formatNumber } from '../../ui/format.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { toast } from '../../ui/toast.ts';
import { Cover, PackPrice } from './cards.tsx';

function Purchase({ pack }: { pack: PackDetails }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const navigate = useAppNavigate();
  const isSignedIn = Boolean(useUserInfo().data);
  const add = useAction('addToCart');
  const buy = useAction('buyNow');
  const { productPackageId, heldUntil, fault } = pack;
  const wish = { items: [{ item: { kind: 'pack' as const, productPackageId }, renew: heldUntil !== null }] };

  async function buyNow(): Promise<void> {
    const added = await buy.run(wish);
    if (added) navigate(`/order/order-confirmations?ids=${added.shoppingCartIds.join()}`);
  }
  async function addToCart(): Promise<void> {
    if (await add.run(wish)) toast(t('packs.added'));
  }
  const signedIn = (act: () => Promise<void>) => () => (isSignedIn ? void act() : navigate('/sign-in'));

  return (
    <aside className="panel pack-purchase">
      <Cover picture={pack.picture} />
      {heldUntil !== null && (
        <Callout intent="success" compact>
          {t('packs.heldUntil', { date: formatDate(heldUntil) })} <AppLink to="/my-database">{t('packs.open')}</AppLink>
        </Callout>
      )}
      {fault ? (
        <Callout intent="warning" compact>
          {messageText(fault, locale)}
        </Callout>
      ) : (
        <>
          <PackPrice pack={pack} />
          <p className="muted">{t('packs.term', { months: VALID_MONTHS })}</p>
          <Button
            size="large"
            intent="primary"
            text={heldUntil === null ? t('packs.buy') : t('packs.renew')}
            loading={buy.isRunning}
            onClick={signedIn(buyNow)}
          />
          <Button
            size="large"
            icon="shopping-cart"
            text={t('packs.add')}
            loading={add.isRunning}
            onClick={signedIn(addToCart)}
          />
        </>
      )}
    </aside>
  );
}

function PackView({ pack }: { pack: PackDetails }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { name, description, lines, records, files, heldUntil } = pack;
  return (
    <Page title={name[locale]} actions={<LinkButton to="/data-collect" variant="minimal" text={t('packs.all')} />}>
      <div className="pack-columns">
        <div>
          <p className="panel prose pack-padded">{description[locale]}</p>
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
          {files.length > 0 && (
            <Panel title={t('packs.files')} hint={heldUntil === null && t('packs.filesLocked')}>
              <div className="pack-padded toolbar">
                {heldUntil === null ? (
                  files.map((file) => (
                    <span key={file.id} className="badge">{`${file.name} (${formatBytes(file.bytes)})`}</span>
                  ))
                ) : (
                  <FileButtons files={files} />
                )}
              </div>
            </Panel>
          )}
        </div>
        <Purchase pack={pack} />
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
