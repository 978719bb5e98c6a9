import { Button, Checkbox } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router';
import type { Currency } from '../../../contract/core/money.ts';
import { couponClash } from '../../../contract/shop/pricing/index.ts';
import { methodLabel, type Confirmation } from '../../../contract/shop/orders/index.ts';
import { failureText } from '../../client/failure.ts';
import { useAction, useCall } from '../../client/api/index.ts';
import { chooseCurrency, useCurrency } from '../../client/currency.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { withLocale } from '../../../contract/core/locale-path.ts';
import { useAppNavigate } from '../../client/navigation.tsx';
import { Redirect } from '../../client/Redirect.tsx';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { EmptyState, LoadingState } from '../../ui/states.tsx';
import { CodeButton, useCouponWorth } from '../coupons/index.ts';
import { LineRow, pageOfOrder, payPageOf, Totals } from './parts.tsx';
import { YuanOffer } from './YuanOffer.tsx';

function CouponChoice({
  coupons,
  onChoose,
}: {
  coupons: Confirmation['coupons'];
  onChoose: (numbers: string[]) => void;
}) {
  const { t } = useTranslation();
  const locale = useLocale();
  const worthOf = useCouponWorth();
  // Taking one puts back those that it cannot stand beside.
  const toggle = (coupon: Confirmation['coupons'][number]): void => {
    const others = coupons.filter((one) => one.chosen && one !== coupon);
    onChoose(
      (coupon.chosen ? others : [...others.filter((one) => !couponClash([one, coupon])), coupon]).map(
        ({ userCouponNo }) => userCouponNo,
      ),
    );
  };
  return (
    <Panel title={t('orders.couponSaving')} actions={<CodeButton />}>
      {coupons.length === 0 && <p className="order-line muted">{t('coupons.none')}</p>}
      {coupons.map((coupon) => (
        <div key={coupon.userCouponNo} className="order-line">
          <Checkbox checked={coupon.chosen} disabled={coupon.fault !== null} onChange={() => toggle(coupon)}>
            <b>{worthOf(coupon)}</b> {coupon.name[locale]}
          </Checkbox>
          <div className="muted">{coupon.fault && translateMessage(coupon.fault, locale)}</div>
          {coupon.best && <span className="badge">{t('orders.bestChoice')}</span>}
        </div>
      ))}
    </Panel>
  );
}

function Checkout({ shoppingCartIds, currencyCode }: { shoppingCartIds: number[]; currencyCode: Currency }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const navigate = useAppNavigate();
  const [userCouponNo, choose] = useState<string[]>();
  const { data, failure, isFetching, refetch } = useCall(
    'confirmation',
    { shoppingCartIds, currencyCode, userCouponNo },
    { quiet: true },
  );
  const create = useAction('createOrder');
  const [isPlacing, setPlacing] = useState(false);

  async function place({ coupons, total, currencyCode: shown }: Confirmation): Promise<void> {
    setPlacing(true);
    const chosen = coupons.filter((coupon) => coupon.chosen).map((coupon) => coupon.userCouponNo);
    const order = await create.run({
      shoppingCartIds,
      currencyCode: shown,
      userCouponNo: chosen,
      expectedTotal: total,
    });
    if (order) {
      navigate((order.status === 'pending' ? payPageOf : pageOfOrder)(order.orderNo), { replace: true });
      return;
    }
    setPlacing(false);
    refetch();
  }

  if (failure && !isPlacing) {
    return (
      <EmptyState icon="shopping-cart" title={t('common.failedTitle')} description={failureText(failure, locale)}>
        <Button text={t('common.retry')} onClick={() => (userCouponNo ? choose(undefined) : refetch())} />
        <LinkButton to="/shopping-cart" text={t('orders.cart')} />
        <LinkButton to="/order/my-order" text={t('orders.mine')} />
      </EmptyState>
    );
  }
  if (!data) return <LoadingState />;
  const ways = data.payTypes.filter(({ fault }) => !fault).map(({ payType }) => methodLabel(payType)[locale]);
  return (
    <div className="with-aside">
      <div className="stack">
        <div className="panel">
          {data.lines.map((line) => (
            <LineRow key={line.shoppingCartId} line={line} currency={data.currencyCode} />
          ))}
        </div>
        <CouponChoice coupons={data.coupons} onChoose={choose} />
      </div>
      <div className="panel padded">
        <Totals totals={data} />
        {data.total > 0 && (
          <YuanOffer
            currency={data.currencyCode}
            payTypes={data.payTypes}
            action={t('orders.payInYuan')}
            onAccept={() => chooseCurrency('CNY')}
          />
        )}
        <Button
          size="large"
          intent="primary"
          loading={isPlacing}
          disabled={isFetching || data.lines.some(({ fault }) => fault)}
          text={t('orders.place')}
          onClick={() => void place(data)}
        />
        {data.total > 0 && (
          <p className="muted">
            {ways.length > 0 ? t('orders.payNext', { ways: ways.join(' · ') }) : t('orders.noWayToPay')}
          </p>
        )}
      </div>
    </div>
  );
}

export function ConfirmationPage() {
  const { t } = useTranslation();
  const locale = useLocale();
  const currencyCode = useCurrency();
  const ids = (useSearchParams()[0].get('ids') ?? '')
    .split(',')
    .map(Number)
    .filter((id) => Number.isInteger(id) && id > 0);
  if (ids.length === 0) return <Redirect to={withLocale('/shopping-cart', locale)} />;
  return (
    <Page title={t('orders.confirm')}>
      <Checkout key={currencyCode} shoppingCartIds={ids} currencyCode={currencyCode} />
    </Page>
  );
}
