import { Menu, MenuItem } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import {
  DIMENSIONS,
  FIELD_GROUPS,
  FIELDS,
  FILTER_FIELDS,
  isOneOf,
  NUMBER_FIELDS,
  type FieldGroup,
} from '../../../contract/trade/fields.ts';
import { FIELD_LABELS } from '../../../contract/trade/labels.ts';
import { useCall } from '../../client/api/index.ts';
import { useFilter } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { moveMenuFocus } from '../../ui/MenuButton.tsx';
import { FieldEditor, TITLED_PARTS, type Editable } from './FieldEditor.tsx';

type Listed = Exclude<Editable, 'period'>;

/** The parts of a filter that stand among the fields of a group. */
const PARTS: Partial<Record<FieldGroup, Listed[]>> = {
  goods: ['ownProducts', 'words', 'keywords'],
  companies: ['subsidiaries'],
  amounts: ['outliers'],
};

const entriesOf = (group: FieldGroup): Listed[] => [
  ...[...FILTER_FIELDS, ...NUMBER_FIELDS].filter((name) => FIELDS[name].group === group),
  ...(PARTS[group] ?? []),
];

/** Lists what can be filtered, and then edits the chosen one. Fields that the selection lacks are dimmed. */
export function FieldMenu({ onDone }: { onDone: () => void }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const stated = useCall('selection', { filter: useFilter() }, { quiet: true }).data?.stated;
  const [subject, setSubject] = useState<Editable>();
  if (subject) return <FieldEditor subject={subject} onDone={onDone} />;
  const titleOf = (field: Listed): string => {
    if (isOneOf(TITLED_PARTS, field)) return t(`filter.${field}.title`);
    return field === 'words' ? t('filter.words') : FIELD_LABELS[field][locale];
  };
  return (
    <div className="field-menu" onKeyDown={moveMenuFocus}>
      {FIELD_GROUPS.map((group) => (
        <section key={group}>
          <h3>{t(`filter.groups.${group}`)}</h3>
          <Menu size="small" aria-label={t(`filter.groups.${group}`)}>
            {entriesOf(group).map((field) => (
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
