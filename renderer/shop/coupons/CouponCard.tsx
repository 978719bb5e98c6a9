import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Coupon } from '../../../contract/shop/coupons/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { formatCurrency, formatDate } from '../../client/format.ts';

/** What a coupon takes off, such as "10% off". */
export function useCouponWorth(): (coupon: Coupon) => string {
  const { t } = useTranslation();
  const locale = useLocale();
  return ({ percent, amount, currency }) =>
    t('coupons.off', { worth: percent ? `${percent}%` : formatCurrency(amount ?? 0, currency ?? 'CNY', locale) });
}

export function CouponCard({ coupon, children }: { coupon: Coupon; children: ReactNode }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { name, threshold, currency, productIds, products, exclusive, validFrom, validUntil } = coupon;
  const conditions = [
    threshold && currency && t('coupons.threshold', { amount: formatCurrency(threshold, currency, locale) }),
    currency && t('coupons.currency', { currency }),
    productIds.length > 0 ? products.map((product) => product[locale]).join(', ') : t('coupons.everything'),
    exclusive && t('coupons.exclusive'),
  ];
  return (
    <article className="panel padded coupon" aria-label={name[locale]}>
      <b className="price">{useCouponWorth()(coupon)}</b>
      <h2>{name[locale]}</h2>
      <p className="muted">{conditions.filter(Boolean).join(' · ')}</p>
      <footer>
        <span className="muted">
          {validFrom
            ? `${formatDate(validFrom)} – ${formatDate(validUntil)}`
            : t('profile.member.until', { date: formatDate(validUntil) })}
        </span>
        {children}
      </footer>
    </article>
  );
}
