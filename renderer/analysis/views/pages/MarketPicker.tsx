import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { countryName } from '../../../../contract/trade/labels.ts';
import { useFilter } from '../../../client/filter/index.ts';
import { useLocale } from '../../../client/i18n.ts';
import { PopoverButton } from '../../../ui/PopoverButton.tsx';
import { FieldEditor } from '../../filter-bar/index.ts';

export function MarketPicker() {
  const { t } = useTranslation();
  const locale = useLocale();
  const [first, ...more] = useFilter().include?.reporter ?? [];
  const market = first && more.length === 0 ? countryName(first, locale) : undefined;
  return (
    <PopoverButton placement="bottom-end" content={(close) => <FieldEditor subject="reporter" onDone={close} />}>
      <Button
        icon="globe"
        endIcon="caret-down"
        text={market ? t('views.market', { market }) : t('views.chooseMarket')}
      />
    </PopoverButton>
  );
}
