import { Button, Tag } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { itemKey, marketLabel, periodLabel } from '../../../contract/shop/orders/index.ts';
import type { Purchase } from '../../../contract/shop/purchases/index.ts';
import { useAction, useCall } from '../../client/api/index.ts';
import { viewAddress } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { useAppNavigate } from '../../client/navigation.tsx';
import { formatDate, formatNumber } from '../../client/format.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { useBuying } from '../listing/index.ts';
import { MemberDialog } from '../products/index.ts';
import { SeatsDialog } from './SeatsDialog.tsx';

const TEXT_COLUMNS = ['product', 'line', 'status', 'until'] as const;
const NUMBER_COLUMNS = ['seats', 'downloads'] as const;

const USUAL_DOWNLOADS = 5;

function PurchaseRow({ purchase }: { purchase: Purchase }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { buyNow, isRunning } = useBuying();
  const [showsSeats, setShowsSeats] = useState(false);
  const { item, title, status, trial, seats, seated, sharing, recordsLost, validUntil, downloadsLeft, filter } =
    purchase;
  const line = `${marketLabel(item, locale)} · ${periodLabel(item)}`;
  return (
    <tr>
      <td>
        {title[locale]}
        {recordsLost && <p className="form-problem">{t('purchases.recordsLost')}</p>}
      </td>
      <td>{line}</td>
      <td>
        <Tag minimal intent={status ? 'success' : 'warning'}>
          {status ? (trial ? t('purchases.trial') : t('purchases.valid')) : t('purchases.toRenew')}
        </Tag>
      </td>
      <td data-label={t('purchases.columns.until')}>{formatDate(validUntil)}</td>
      <td className="number" data-label={t('purchases.columns.seats')}>
        {formatNumber(seats)}
        {sharing && sharing.holders.length > 0 && <span className="muted">{` (${sharing.holders.join(', ')})`}</span>}
      </td>
      <td className="number" data-label={t('purchases.columns.downloads')}>
        {formatNumber(downloadsLeft)}
      </td>
      <td className="row-actions">
        {status === 1 && seated && (
          <LinkButton
            to={viewAddress('records', '', { filter })}
            variant="minimal"
            intent="primary"
            text={t('purchases.open')}
          />
        )}
        {sharing?.mayChoose && (
          <Button variant="minimal" text={t('purchases.seats.open')} onClick={() => setShowsSeats(true)} />
        )}
        <Button
          variant="minimal"
          disabled={isRunning}
          text={trial ? t('shop.buyNow') : t('purchases.renew')}
          onClick={() => buyNow([{ item, copy: seats, renew: !trial }])}
        />
        {showsSeats && sharing && (
          <SeatsDialog
            lineId={sharing.lineId}
            name={`${title[locale]} · ${line}`}
            onBuy={(copy) => buyNow([{ item, copy }])}
            onClose={() => setShowsSeats(false)}
          />
        )}
      </td>
    </tr>
  );
}

export function PurchasesPage() {
  const { t } = useTranslation();
  const navigate = useAppNavigate();
  const call = useCall('myPurchases', {}, { quiet: true });
  const add = useAction('addToCart');
  const [showsMembers, setShowsMembers] = useState(false);
  const buyDownloads = (): void =>
    void add
      .run({ items: [{ item: { kind: 'downloads' }, copy: USUAL_DOWNLOADS }] })
      .then(() => navigate('/shopping-cart'));
  const actions = (
    <>
      <Button icon="badge" text={t('shop.members.open')} onClick={() => setShowsMembers(true)} />
      <Button icon="download" text={t('purchases.buyDownloads')} onClick={buyDownloads} />
    </>
  );
  return (
    <Page title={t('purchases.title')} actions={actions}>
      <Loaded call={call}>
        {({ lines, extraDownloads }) =>
          lines.length === 0 ? (
            <EmptyState icon="unlock" title={t('purchases.none')}>
              <LinkButton to="/eShop" intent="primary" text={t('shop.allProducts')} />
            </EmptyState>
          ) : (
            <div className="panel purchases">
              <table className="plain-table">
                <thead>
                  <tr>
                    {TEXT_COLUMNS.map((column) => (
                      <th key={column}>{t(`purchases.columns.${column}`)}</th>
                    ))}
                    {NUMBER_COLUMNS.map((column) => (
                      <th key={column} className="number">
                        {t(`purchases.columns.${column}`)}
                      </th>
                    ))}
                    <td />
                  </tr>
                </thead>
                <tbody>
                  {lines.map((purchase) => (
                    <PurchaseRow key={purchase.sharing?.lineId ?? itemKey(purchase.item)} purchase={purchase} />
                  ))}
                </tbody>
              </table>
              <p className="panel-footer">
                {t('profile.member.downloads', { count: extraDownloads })} · {t('purchases.downloadRule')}
              </p>
            </div>
          )
        }
      </Loaded>
      {showsMembers && <MemberDialog onClose={() => setShowsMembers(false)} />}
    </Page>
  );
}
