import { Button, Callout } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { messageText } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import type { Item } from '../../../contract/shop/orders/index.ts';
import type { Listed } from '../../../contract/shop/products/listing.ts';
import { useLocale } from '../../client/i18n.ts';
import { ListedPrice } from './cards.tsx';
import { useBuying } from './use-buying.ts';

interface PurchaseProps {
  listed: Listed & { fault: Message | null };
  item: Item;
  /** What the price buys. */
  terms: string;
  renew?: boolean;
  /** Takes the place of "Buy now". */
  main?: { text: string; run: () => void; isRunning: boolean };
}

/** A price with its buttons, or the reason why the thing is not sold. */
export function Purchase({ listed, item, terms, renew = false, main }: PurchaseProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { buyNow, addToCart, asUser, isRunning } = useBuying();
  if (listed.fault)
    return (
      <Callout intent="warning" compact>
        {messageText(listed.fault, locale)}
      </Callout>
    );
  return (
    <>
      <ListedPrice of={listed} />
      <p className="muted">{terms}</p>
      <Button
        size="large"
        intent="primary"
        text={main?.text ?? (renew ? t('packs.renew') : t('packs.buy'))}
        loading={main?.isRunning}
        disabled={isRunning}
        onClick={() => (main ? asUser(main.run) : buyNow([{ item, renew }]))}
      />
      {listed.price > 0 && (
        <Button
          size="large"
          icon="shopping-cart"
          text={t('packs.add')}
          disabled={isRunning}
          onClick={() => addToCart([{ item, renew }])}
        />
      )}
    </>
  );
}
