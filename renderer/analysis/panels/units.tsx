import { MenuDivider, MenuItem } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { isFieldRef } from '../../../contract/trade/field-refs.ts';
import type { Figures, PriceBasis, Selection } from '../../../contract/trade/query.ts';
import type { FieldList } from '../../../presentation/words/field-list.ts';
import { useParam } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { MenuButton } from '../../ui/MenuButton.tsx';
import { basisName } from '../../../presentation/panels/metrics.ts';

const USD = 'USD';
const UNITS_OFFERED = 20;

function basesOf(total: Figures): PriceBasis[] {
  const declared = Object.keys(total.quantity).filter((unit) => total.weightKg === null || !/^(kg|t)$/i.test(unit));
  const units = declared.slice(0, UNITS_OFFERED).map((unit): PriceBasis => `unit:${unit}`);
  return total.weightKg === null && units.length > 0 ? units : ['kg', 't', ...units];
}

/** The price's basis and the currency. A choice that the selection cannot honour gives way to one that it can. */
export function useUnits(selection: Selection | undefined, fields: FieldList) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [wantedBasis, chooseBasis] = useParam('per');
  const [wantedCurrency, chooseCurrency] = useParam('in');

  const bases = selection ? basesOf(selection.total) : [];
  const priceBasis = isFieldRef(wantedBasis)
    ? wantedBasis
    : (bases.find((basis) => basis === wantedBasis) ?? bases[0] ?? 'kg');
  const offered = new Set([...bases, ...fields.counts().slice(0, UNITS_OFFERED), priceBasis]);
  const declared = selection?.currencies.filter((code) => /^[A-Z]{3}$/.test(code)) ?? [];
  const currencies = [USD, ...declared];
  const lacksRates = selection?.total.valueUsd === null && declared.length === 1;
  const shown = currencies.find((code) => code === wantedCurrency) ?? (lacksRates ? declared[0] : undefined) ?? USD;

  const money = shown === USD ? t('views.units.usd') : shown;
  const text = `${money}/${basisName(priceBasis, locale)}`;
  const control = (
    <MenuButton variant="outlined" label={`${t('views.units.title')}: ${text}`} text={text}>
      <MenuDivider title={t('views.units.pricePer')} />
      {[...offered].map((basis) => (
        <MenuItem
          key={basis}
          icon={basis === priceBasis ? 'tick' : 'blank'}
          text={basisName(basis, locale)}
          onClick={() => chooseBasis(basis)}
        />
      ))}
      {declared.length > 0 && <MenuDivider title={t('views.units.valuesIn')} />}
      {declared.length > 0 &&
        currencies.map((code) => (
          <MenuItem
            key={code}
            icon={code === shown ? 'tick' : 'blank'}
            text={code}
            label={code === USD ? undefined : t('views.units.asDeclared')}
            onClick={() => chooseCurrency(code)}
          />
        ))}
    </MenuButton>
  );
  return { priceBasis, currency: shown === USD ? undefined : shown, control };
}
