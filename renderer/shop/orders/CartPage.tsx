import { Button, Checkbox, NumericInput } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Cart, CartLine } from '../../../contract/shop/orders/index.ts';
import { useAction, useCall } from '../../client/api/index.ts';
import { useCurrency } from '../../client/currency.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { LineRow, Totals } from './parts.tsx';

function Copies({ line: { shoppingCartId, copy, maxCopies } }: { line: CartLine }) {
  const { t } = useTranslation();
  const setCopies = useAction('setCopies');
  if (maxCopies === 1 && copy === 1) return null;
  const save = (wanted: number): void => {
    if (Number.isInteger(wanted) && wanted >= 1 && wanted !== copy)
      void setCopies.run({ shoppingCartId, copy: Math.min(wanted, maxCopies) });
  };
  return (
    <NumericInput
      key={copy}
      className="copies"
      aria-label={t('orders.copies')}
      min={1}
      max={maxCopies}
      minorStepSize={null}
      defaultValue={copy}
      onButtonClick={save}
      onBlur={({ target }) => save(Number(target.value))}
    />
  );
}

function CartLines({ cart }: { cart: Cart }) {
  const { t } = useTranslation();
  const remove = useAction('removeCartLine');
  const [leftOut, setLeftOut] = useState<number[]>([]);
  const { currencyCode, lines } = cart;
  const shoppingCartIds = lines
    .filter(({ shoppingCartId, fault }) => !fault && !leftOut.includes(shoppingCartId))
    .map(({ shoppingCartId }) => shoppingCartId);
  const chosen = useCall('cartLines', shoppingCartIds.length > 0 ? { shoppingCartIds, currencyCode } : null, {
    quiet: true,
  }).data;
  return (
    <div className="with-aside">
      <div className="panel">
        {lines.map((line) => {
          const id = line.shoppingCartId;
          const tick = (
            <Checkbox
              aria-label={t('orders.include')}
              disabled={line.fault !== null}
              checked={shoppingCartIds.includes(id)}
              onChange={({ target }) =>
                setLeftOut(target.checked ? leftOut.filter((one) => one !== id) : [...leftOut, id])
              }
            />
          );
          const bin = (
            <Button
              variant="minimal"
              icon="trash"
              title={t('orders.remove')}
              onClick={() => void remove.run({ cartDetailsId: id })}
            />
          );
          return (
            <LineRow
              key={id}
              line={line}
              currency={currencyCode}
              before={tick}
              copies={<Copies line={line} />}
              after={bin}
            />
          );
        })}
      </div>
      <div className="panel padded">
        {chosen ? <Totals totals={chosen} /> : <p className="muted">{t('orders.chooseLines')}</p>}
        <LinkButton
          to={`/order/order-confirmations?ids=${shoppingCartIds.join()}`}
          size="large"
          intent="primary"
          disabled={!chosen}
          text={t('orders.checkOut')}
        />
        <p className="muted">{t('orders.couponsNext')}</p>
      </div>
    </div>
  );
}

export function CartPage() {
  const { t } = useTranslation();
  const cart = useCall('cart', { currencyCode: useCurrency() }, { quiet: true });
  return (
    <Page title={t('orders.cart')}>
      <Loaded call={cart}>
        {(data) =>
          data.lines.length > 0 ? (
            <CartLines cart={data} />
          ) : (
            <EmptyState icon="shopping-cart" title={t('orders.cartEmpty')}>
              <LinkButton to="/eShop" intent="primary" text={t('shop.allProducts')} />
            </EmptyState>
          )
        }
      </Loaded>
    </Page>
  );
}
