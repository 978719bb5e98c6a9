import type { Locale } from '../../../contract/core/messages.ts';
import type { Field } from '../../../contract/data/fields/index.ts';
import { refTo } from '../../../contract/trade/field-refs.ts';
import { fieldLabel } from '../../../contract/trade/labels.ts';
import { unitText } from '../../../presentation/words/fields.ts';
import { I18N } from '../../client/i18n.ts';

export const labelOf = (name: string, locale: Locale): string => fieldLabel(refTo(name), locale);

/** "Number (USD/kg)". */
export function typeText({ type, unit }: Field, locale: Locale): string {
  const { t } = I18N[locale];
  const label = t(`fields.types.${type}`);
  return unit ? t('common.withDetail', { label, detail: unitText(unit, locale) }) : label;
}
