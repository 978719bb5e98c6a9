import { Menu, MenuItem } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { DIMENSIONS, isOneOf } from '../../../contract/trade/fields.ts';
import { FIELD_LABELS } from '../../../contract/trade/labels.ts';
import { useCall } from '../../client/api/index.ts';
import { useFilter } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { moveMenuFocus } from '../../ui/MenuButton.tsx';
import { FieldEditor, TITLED_PARTS, type Editable } from './FieldEditor.tsx';

const GROUPS = {
  goods: ['hs', 'ownProducts', 'product', 'description', 'words', 'keywords', 'unit'],
  places: ['reporter', 'partner', 'transit', 'port', 'foreignPort', 'originPlace'],
  companies: ['company', 'importer', 'exporter', 'manufacturer', 'subsidiaries'],
  terms: ['transport', 'tradeMode', 'incoterm', 'currency', 'valueBasis', 'reference', 'dataset'],
  amounts: ['valueUsd', 'weightKg', 'quantity', 'priceUsdPerKg', 'value', 'outliers'],
} as const satisfies Record<string, readonly Editable[]>;
const GROUP_NAMES = Object.keys(GROUPS) as (keyof typeof GROUPS)[];

/** Lists what can be filtered, and then edits the chosen one. Fields that the selection lacks are dimmed. */
export function FieldMenu({ onDone }: { onDone: () => void }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const stated = useCall('selection', { filter: useFilter() }, { quiet: true }).data?.stated;
  const [subject, setSubject] = useState<Editable>();
  if (subject) return <FieldEditor subject={subject} onDone={onDone} />;
  const titleOf = (field: Exclude<Editable, 'period'>): string => {
    if (isOneOf(TITLED_PARTS, field)) return t(`filter.${field}.title`);
    return field === 'words' ? t('filter.words') : FIELD_LABELS[field][locale];
  };
  return (
    <div className="field-menu" onKeyDown={moveMenuFocus}>
      {GROUP_NAMES.map((group) => (
        <section key={group}>
          <h3>{t(`filter.groups.${group}`)}</h3>
          <Menu size="small" aria-label={t(`filter.groups.${group}`)}>
            {GROUPS[group].map((field) => (
              <MenuItem
                key={field}
                text={titleOf(field)}
                textClassName={isOneOf(DIMENSIONS, field) && stated?.[field] === 0 ? 'absent' : undefined}
                shouldDismissPopover={false}
                autoFocus={field === 'hs'}
                onClick={() => setSubject(field)}
              />
            ))}
          </Menu>
        </section>
      ))}
    </div>
  );
}
