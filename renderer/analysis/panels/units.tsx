import { MenuDivider, MenuItem } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import type { Selection } from '../../../contract/trade/query.ts';
import { UNITS_OFFERED, unitsFor, USD } from '../../../presentation/panels/index.ts';
import { basisName } from '../../../presentation/panels/metrics.ts';
import type { FieldList } from '../../../presentation/words/field-list.ts';
import { useParam } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { MenuButton } from '../../ui/MenuButton.tsx';

/** The price's basis and the currency, with their menu. */
export function useUnits(selection: Selection | undefined, fields: FieldList) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [wantedBasis, chooseBasis] = useParam('per');
  const [wantedCurrency, chooseCurrency] = useParam('in');

  const { priceBasis, currency, bases, declared } = unitsFor(selection, { per: wantedBasis, in: wantedCurrency });
  const offered = new Set([...bases, ...fields.counts().slice(0, UNITS_OFFERED), priceBasis]);
  const currencies = [USD, ...declared];
  const shown = currency ?? USD;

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
  return { priceBasis, currency, control };
}
