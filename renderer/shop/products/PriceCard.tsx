import { Button, Checkbox, HTMLSelect, Icon } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import {
  FREQUENCY_LABELS,
  itemKey,
  methodLabel,
  periodLabel,
  recordsIn,
  type DataItem,
} from '../../../contract/shop/orders/index.ts';
import { PRICE_TIERS, type PriceDetails } from '../../../contract/shop/products/index.ts';
import { FLOW_LABELS, keyLabel } from '../../../contract/trade/labels.ts';
import { useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { useUserInfo } from '../../client/session.ts';
import { formatCurrency, formatNumber } from '../../client/format.ts';
import { useListQuery } from '../../ui/Pager.tsx';
import { Price } from '../../ui/Price.tsx';
import { Switcher } from '../../ui/Switcher.tsx';
import { LineNotes } from '../orders/index.ts';
import { HeldLines } from './HeldLines.tsx';
import { MemberDialog } from './MemberDialog.tsx';
import { regionsParam, type Selection } from './selection.ts';
import { TrialDialog } from './trial.tsx';
import { useBuying } from '../listing/index.ts';

function Selector({ selection, maxCopies }: { selection: Selection; maxCopies: number }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [, change] = useListQuery();
  const { flows, ieType, markets, chosen, years, frequencies, periods, period, copy } = selection;
  return (
    <>
      <Switcher
        label={t('shop.flow')}
        options={flows}
        labelOf={(flow) => FLOW_LABELS[flow][locale]}
        value={ieType}
        onChange={(flow) => change({ ieType: flow, regionId: undefined })}
      />
      <fieldset className="markets">
        <legend>{t('shop.countries', { flow: FLOW_LABELS[ieType][locale] })}</legend>
        {markets.map((market) => (
          <Checkbox
            key={market.regionId}
            checked={chosen.includes(market)}
            onChange={({ target }) =>
              change({
                regionId: regionsParam(
                  markets.filter((one) => (one === market ? target.checked : chosen.includes(one))),
                ),
              })
            }
          >
            {keyLabel('reporter', market.regionId, locale)}
            <span className="muted number">
              {period && t('common.records', { count: recordsIn(market.counts, period) })}
            </span>
          </Checkbox>
        ))}
      </fieldset>
      {period && (
        <div className="toolbar">
          <HTMLSelect
            aria-label={t('shop.year')}
            options={years}
            value={period.year}
            onChange={({ target }) => change({ year: target.value })}
          />
          <HTMLSelect
            aria-label={t('shop.period')}
            options={frequencies.map((value) => ({ value, label: FREQUENCY_LABELS[value][locale] }))}
            value={period.freqType}
            onChange={({ target }) => change({ freqType: target.value, part: undefined })}
          />
          {period.freqType !== 'year' && (
            <HTMLSelect
              aria-label={FREQUENCY_LABELS[period.freqType][locale]}
              options={periods.map((one) => ({ value: one.part, label: periodLabel(one) }))}
              value={period.part}
              onChange={({ target }) => change({ part: target.value })}
            />
          )}
          {maxCopies > 1 && (
            <HTMLSelect
              aria-label={t('orders.copies')}
              options={Array.from({ length: Math.min(maxCopies, 200) }, (_, index) => ({
                value: index + 1,
                label: t('shop.seats', { count: index + 1 }),
              }))}
              value={copy}
              onChange={({ target }) => change({ copy: target.value })}
            />
          )}
        </div>
      )}
    </>
  );
}

export function PriceCard({
  productId,
  selection,
  prices,
}: {
  productId: number;
  selection: Selection;
  prices: PriceDetails;
}) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { addToCart, buyNow, asUser, isRunning } = useBuying();
  const [dialog, setDialog] = useState<'members' | 'trial'>();
  const { currencyCode, validMonths, downloads, trialDays, maxCopies } = prices;
  const { period, items, chosen, copy } = selection;
  const payTypes = useCall('payTypes', { currencyCode }, { quiet: true }).data ?? [];
  const byTier = prices.prices.find(
    ({ year, freqType }) => year === period?.year && freqType === period.freqType,
  )?.byTier;
  const tier = copy === 1 ? prices.tier : prices.tier === 'institutionalIndividual' ? 'institutional' : 'list';
  const records = chosen.reduce((sum, { counts }) => sum + (period ? recordsIn(counts, period) : 0), 0);
  const isUser = useUserInfo().data !== undefined;
  const purchases = useCall('myPurchases', isUser ? {} : null, { quiet: true }).data?.lines ?? [];
  const held = purchases.filter(({ item, status }) => item.productId === productId && status === 1);
  const isHeld = (item: DataItem): boolean =>
    held.some(
      (one) => !one.trial && one.seats >= copy && (one.seated || copy > 1) && itemKey(one.item) === itemKey(item),
    );
  // Only a choice of nothing but held lines is a renewal, and its button says so.
  const renew = items.length > 0 && items.every(isHeld);
  const wishes = items.map((item) => ({ item, copy, renew }));
  const [first] = items;
  const quoted = useCall('quoteItems', isUser && first ? { items: wishes, currencyCode } : null, { quiet: true });
  const quote = quoted.isStale ? undefined : quoted.data;
  const wanted = wishes.filter((_wish, index) => !quote?.lines[index]?.fault);
  const cannot = wanted.length === 0 || isRunning;

  return (
    <section className="panel padded price-card" aria-label={t('shop.choose')}>
      <h2>{t('shop.choose')}</h2>
      <HeldLines lines={held} />
      <Selector selection={selection} maxCopies={maxCopies} />
      {byTier ? (
        <div className="price-line">
          <span className="muted">
            {first ? t('shop.selected', { records: formatNumber(records) }) : t('shop.chooseCountry')}
          </span>
          <Price
            amount={quote?.total ?? byTier[tier] * copy * items.length}
            was={quote?.listTotal ?? byTier.list * copy * items.length}
            currency={currencyCode}
          />
        </div>
      ) : (
        <p className="muted">{t('shop.notPriced')}</p>
      )}
      {byTier && (
        <button type="button" className="text-button" onClick={() => setDialog('members')}>
          {tier !== 'list'
            ? PRICE_TIERS[tier][locale]
            : byTier.individual < byTier.list
              ? t('shop.memberPrice', {
                  price: formatCurrency(byTier.individual * Math.max(items.length, 1), currencyCode, locale),
                })
              : t('shop.members.open')}
        </button>
      )}
      {quote?.lines.map((line) => (
        <div
          key={itemKey(line.item)}
          className="quote-notes"
          data-line={items.length > 1 ? line.detail[locale] : undefined}
        >
          <LineNotes line={line} currency={currencyCode} />
        </div>
      ))}
      <div className="buy-buttons">
        <Button
          size="large"
          icon="shopping-cart"
          disabled={cannot}
          text={t('shop.addToCart')}
          onClick={() => addToCart(wanted)}
        />
        <Button
          size="large"
          intent="primary"
          disabled={cannot}
          text={renew ? t('purchases.renew') : t('shop.buyNow')}
          onClick={() => buyNow(wanted)}
        />
      </div>
      <Button
        variant="minimal"
        intent="primary"
        disabled={cannot || renew}
        text={t('shop.trial.ask', { days: trialDays })}
        onClick={() => asUser(() => setDialog('trial'))}
      />
      <ul className="ticks muted">
        <li>
          <Icon icon="tick" size={14} />
          {t('shop.terms.access', { months: validMonths })}
        </li>
        <li>
          <Icon icon="tick" size={14} />
          {t('shop.terms.downloads', { downloads })}
        </li>
        {payTypes.length > 0 && (
          <li>
            <Icon icon="lock" size={14} />
            {payTypes.map(({ payType }) => methodLabel(payType)[locale]).join(' · ')}
          </li>
        )}
      </ul>
      {dialog === 'members' && <MemberDialog onClose={() => setDialog(undefined)} />}
      {dialog === 'trial' && first && <TrialDialog item={first} onClose={() => setDialog(undefined)} />}
    </section>
  );
}
