import { Button, Checkbox, HTMLSelect } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { FETCH_FLOWS, FETCH_LIMITS } from '../../../contract/data/sources/index.ts';
import { yearOf } from '../../../contract/trade/periods.ts';
import { FIELD_LABELS, FLOW_LABELS } from '../../../contract/trade/labels.ts';
import { useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { Field } from '../../ui/form/index.ts';
import { CountryPicker, ProductPicker } from './pickers.tsx';
import type { Wish } from './wish.ts';

const FIRST_YEAR = 1988;
const THIS_YEAR = new Date().getFullYear();
const YEARS = Array.from({ length: THIS_YEAR - FIRST_YEAR + 1 }, (_, index) => THIS_YEAR - index);

interface WishFormProps {
  wish: Wish;
  /** Typed into the product's box at first. */
  words: string;
  isWorldwide: boolean;
  /** Where the chosen source would begin, if the user does not say. */
  usualFrom: string | undefined;
  onChange: (change: Partial<Wish>) => void;
  onWorldwide: (isWorldwide: boolean) => void;
}

/** Offers the codes that held the same goods on the other side of an HS revision. */
function LinkedCodes({
  wish: { hs, to },
  from,
  onChange,
}: Pick<WishFormProps, 'wish' | 'onChange'> & { from: string }) {
  const { t } = useTranslation();
  const span = { firstYear: yearOf(from), lastYear: to ? yearOf(to) : THIS_YEAR };
  const { data, isStale } = useCall('linkedCodes', { codes: hs, ...span }, { quiet: true });
  if (!data || isStale || data.added.length === 0 || data.codes.length > FETCH_LIMITS.codes) return null;
  return (
    <p className="wish-linked">
      {t('codes.linked', { revisions: data.revisions.join(', '), added: data.added.join(', ') })}{' '}
      <Button size="small" variant="outlined" text={t('codes.useGroup')} onClick={() => onChange({ hs: data.codes })} />
    </p>
  );
}

export function WishForm({ wish, words, isWorldwide, usualFrom, onChange, onWorldwide }: WishFormProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const yearField = (end: 'from' | 'to', month: string, usual: string) => {
    const years = YEARS.map((year) => ({ value: `${year}-${month}`, label: String(year) }));
    const chosen = wish[end] ?? '';
    // A view's filter may end within a year.
    const own = chosen && !years.some(({ value }) => value === chosen) ? [{ value: chosen, label: chosen }] : [];
    return (
      <Field label={t(`filter.${end}`)} fault={undefined}>
        {(control) => (
          <HTMLSelect
            {...control}
            large
            iconName="caret-down"
            value={chosen}
            options={[{ value: '', label: usual }, ...own, ...years]}
            onChange={({ target }) => {
              const next = { ...wish, [end]: target.value || undefined };
              const isBackwards = next.from && next.to && next.from > next.to;
              onChange({ ...(isBackwards && { from: undefined, to: undefined }), [end]: next[end] });
            }}
          />
        )}
      </Field>
    );
  };
  const from = wish.from ?? usualFrom;
  return (
    <div className="wish">
      <Field label={t('getData.product')} fault={undefined}>
        {(control) => (
          <ProductPicker
            control={control}
            words={words}
            value={wish.hs}
            onChange={(hs) => onChange({ hs: hs.slice(0, FETCH_LIMITS.codes) })}
          />
        )}
      </Field>
      <div>
        <Field label={t('getData.country')} fault={undefined}>
          {(control) => (
            <CountryPicker
              control={control}
              disabled={isWorldwide}
              value={isWorldwide ? [] : wish.reporters}
              onChange={(reporters) => onChange({ reporters })}
            />
          )}
        </Field>
        <Checkbox
          checked={isWorldwide}
          label={t('getData.everyCountry')}
          onChange={({ target }) => onWorldwide(target.checked)}
        />
      </div>
      <div className="wish-terms">
        <Field label={FIELD_LABELS.flow[locale]} fault={undefined}>
          {(control) => (
            <HTMLSelect
              {...control}
              large
              iconName="caret-down"
              value={wish.flows.length === 1 ? wish.flows[0] : ''}
              options={[
                ...FETCH_FLOWS.map((value) => ({ value, label: FLOW_LABELS[value][locale] })),
                { value: '', label: t('filter.bothFlows') },
              ]}
              onChange={({ target: { value } }) =>
                onChange({ flows: FETCH_FLOWS.filter((flow) => !value || flow === value) })
              }
            />
          )}
        </Field>
        {yearField('from', '01', t('getData.recent'))}
        {yearField('to', '12', t('getData.latest'))}
      </div>
      {from && wish.hs.length > 0 && <LinkedCodes wish={wish} from={from} onChange={onChange} />}
    </div>
  );
}
