import { Button, Callout } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import type { Currency } from '../../../contract/core/money.ts';
import { methodLabel, type PayOption } from '../../../contract/shop/orders/index.ts';
import { useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';

interface YuanOfferProps {
  currency: Currency;
  payTypes: PayOption[];
  action: string;
  onAccept: () => void;
}

/** For a buyer whom a way to pay refuses in this currency, or who has none. */
export function YuanOffer({ currency, payTypes, action, onAccept }: YuanOfferProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const isMainland = useCall('shopOptions', {}, { quiet: true }).data?.ownCurrency === 'CNY';
  const isHindered = currency !== 'CNY' && (isMainland || payTypes.every(({ fault }) => fault));
  const inYuan = useCall('payTypes', isHindered ? { currencyCode: 'CNY' } : null, { quiet: true }).data ?? [];
  const ways = inYuan.filter(({ payType }) => !payTypes.some((one) => one.payType === payType && !one.fault));
  if (ways.length === 0) return null;
  return (
    <Callout intent="warning" compact>
      <p>{t('orders.onlyInYuan', { ways: ways.map(({ payType }) => methodLabel(payType)[locale]).join(' · ') })}</p>
      <Button size="small" text={action} onClick={onAccept} />
    </Callout>
  );
}
