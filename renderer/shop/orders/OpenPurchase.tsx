import { useTranslation } from 'react-i18next';
import type { Line } from '../../../contract/shop/orders/index.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { destinationsOf } from './destinations.ts';

/** Leads to what a paid order gave. */
export function OpenPurchase({ lines }: { lines: Line[] }) {
  const { t } = useTranslation();
  return destinationsOf(lines.map(({ item }) => item)).map(({ name, to }, index) => (
    <LinkButton key={name} to={to} intent={index === 0 ? 'primary' : 'none'} text={t(`orders.open.${name}`)} />
  ));
}
