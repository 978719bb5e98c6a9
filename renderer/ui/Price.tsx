import { useLocale } from '../client/i18n.ts';
import { formatCurrency } from '../client/format.ts';

interface PriceProps {
  /** In minor units. */
  amount: number;
  currency: string;
  /** Shown struck out, if it is higher. */
  was?: number;
  plain?: boolean;
}

export function Price({ amount, currency, was = amount, plain }: PriceProps) {
  const locale = useLocale();
  return (
    <span className="number">
      {was > amount && <s className="price-was">{formatCurrency(was, currency, locale)}</s>}
      <span className={plain ? undefined : 'price'}>{formatCurrency(amount, currency, locale)}</span>
    </span>
  );
}
