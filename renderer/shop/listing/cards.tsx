import { Icon, type IconName } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Listed } from '../../../contract/shop/products/listing.ts';
import { AppLink } from '../../client/navigation.tsx';
import { Price } from '../../ui/Price.tsx';

/** `children` lie over the picture. */
export const Cover = ({ picture, icon, children }: { picture: string; icon: IconName; children?: ReactNode }) => (
  <div className="listing-cover">
    {picture ? <img src={picture} alt="" loading="lazy" /> : <Icon icon={icon} size={32} />}
    {children}
  </div>
);

export function ListedPrice({ of: { price, listPrice, currencyCode } }: { of: Listed }) {
  const { t } = useTranslation();
  return listPrice === 0 ? (
    <span className="price">{t('shop.free')}</span>
  ) : (
    <Price amount={price} was={listPrice} currency={currencyCode} />
  );
}

interface ListingCardProps {
  cover: ReactNode;
  title: string;
  /** Without it the card is no link. */
  to?: string;
  facts?: ReactNode;
  description: string;
  /** The footer. */
  children: ReactNode;
}

export function ListingCard({ cover, title, to, facts, description, children }: ListingCardProps) {
  return (
    <article className="panel listing-card">
      {cover}
      <h2>{to ? <AppLink to={to}>{title}</AppLink> : title}</h2>
      {facts && <div className="listing-facts">{facts}</div>}
      <p>{description}</p>
      <footer>{children}</footer>
    </article>
  );
}
