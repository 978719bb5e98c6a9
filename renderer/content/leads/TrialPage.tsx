import { InputGroup } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router';
import { z } from 'zod';
import { idSchema } from '../../../contract/core/paging.ts';
import { marketLabel, orderCalls, periodLabel, periodsIn, recordsIn } from '../../../contract/shop/orders/index.ts';
import type { MarketStock, PriceDetails } from '../../../contract/shop/products/index.ts';
import { submitCall, useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink, useAppNavigate } from '../../client/navigation.tsx';
import { Field, Form, InputField, SelectField, useForm } from '../../ui/form/index.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { useDebounced } from '../../ui/use-debounced.ts';
import { FormPage } from './parts.tsx';

const OFFERED = 24;

const chosenSchema = z.object({
  productId: z.string().min(1, 'trialProductRequired'),
  market: z.string().min(1, 'trialRegionRequired'),
  fieldOfWork: orderCalls.applyForTrial.input.shape.fieldOfWork,
});

const keyOf = ({ regionId, ieType }: MarketStock): string => JSON.stringify([regionId, ieType]);

/** Those that are on sale and hold records: the latest year first, and a year before its parts. */
function periodsOf({ counts }: MarketStock, { prices }: PriceDetails) {
  return prices
    .flatMap(({ year, freqType }) => periodsIn(year, freqType))
    .filter((period) => recordsIn(counts, period) > 0)
    .sort((a, b) => b.year - a.year || Number(b.freqType === 'year') - Number(a.freqType === 'year'));
}

function TrialForm() {
  const { t } = useTranslation();
  const locale = useLocale();
  const navigate = useAppNavigate();
  const [typed, setTyped] = useState('');
  const [productId, setProductId] = useState(idSchema.safeParse(useSearchParams()[0].get('productId')).data);
  const keyword = useDebounced(typed);
  const found = useCall('searchProducts', { keyword, pageSize: OFFERED }, { quiet: true });
  const details = useCall('productDetails', productId ? { productId } : null).data;
  const prices = useCall('priceDetails', productId ? { productId } : null, { quiet: true });
  const product = details?.productId === productId ? details : undefined;
  const priced = prices.isStale ? undefined : prices.data;
  const markets = (product?.markets ?? [])
    .map((market) => ({ market, periods: priced ? periodsOf(market, priced) : [] }))
    .filter(({ periods }) => periods.length > 0);

  const lineOf = (values: { market: string; period: string }) => {
    const { market, periods = [] } = markets.find((one) => keyOf(one.market) === values.market) ?? {};
    return { market, periods, period: periods.find((one) => periodLabel(one) === values.period) ?? periods[0] };
  };
  const form = useForm({
    schema: orderCalls.applyForTrial.input,
    initial: { productId: String(productId ?? ''), market: '', period: '', fieldOfWork: '' },
    prepare(values) {
      const { market, period } = lineOf(values);
      const { fieldOfWork } = chosenSchema.parse({ ...values, market: market ? values.market : '' });
      return { fieldOfWork, item: { productId, ...market, ...period } };
    },
    submit: async (input) => navigate(`/order/order-details/${(await submitCall('applyForTrial', input)).orderNo}`),
  });
  const { periods, period } = lineOf(form.values);
  const productField = form.field('productId');
  const none = { value: '', label: t('kit.choose') };

  return (
    <Loaded call={found}>
      {({ total, rows }) => (
        <Form form={form} action={t('leads.trial.apply')}>
          <div className="field-pair">
            <Field label={t('leads.trial.search')} fault={undefined}>
              {(control) => (
                <InputGroup
                  type="search"
                  leftIcon="search"
                  maxLength={200}
                  value={typed}
                  onValueChange={setTyped}
                  {...control}
                />
              )}
            </Field>
            <SelectField
              label={t('leads.product')}
              hint={total > OFFERED ? t('leads.trial.narrow') : total === 0 && t('kit.noMatch')}
              options={[
                none,
                ...[...(product && !rows.some((row) => row.productId === productId) ? [product] : []), ...rows].map(
                  (row) => ({ value: String(row.productId), label: row.name[locale] }),
                ),
              ]}
              {...productField}
              onValueChange={(value) => {
                productField.onValueChange(value);
                setProductId(Number(value) || undefined);
              }}
            />
          </div>
          <div className="field-pair">
            <SelectField
              label={t('leads.trial.market')}
              options={[
                none,
                ...markets.map(({ market }) => ({ value: keyOf(market), label: marketLabel(market, locale) })),
              ]}
              {...form.field('market')}
            />
            <SelectField
              label={t('leads.period')}
              options={period ? periods.map(periodLabel).map((value) => ({ value, label: value })) : [none]}
              {...form.field('period')}
              value={period ? periodLabel(period) : ''}
            />
          </div>
          <InputField label={t('shop.trial.field')} {...form.field('fieldOfWork')} />
        </Form>
      )}
    </Loaded>
  );
}

export function TrialPage() {
  const { t } = useTranslation();
  return (
    <FormPage
      title={t('shop.trial.title')}
      steps={[t('leads.trial.step1'), t('leads.trial.step2'), t('leads.trial.step3')]}
      also={<AppLink to="/collect">{t('leads.trial.notListed')}</AppLink>}
    >
      <TrialForm />
    </FormPage>
  );
}
