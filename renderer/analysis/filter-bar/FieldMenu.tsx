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
import { fieldLabel } from '../../../contract/trade/labels.ts';
import { TITLED_PARTS, type Editable } from '../../../presentation/filter/chips.ts';
import { FIELD_SOURCES, WAY_ICONS, WAYS, type FieldSource } from '../../../presentation/words/field-list.ts';
import { useCall } from '../../client/api/index.ts';
import { newFieldAddress, useFields } from '../../client/fields.ts';
import { useFilter } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { useAppNavigate } from '../../client/navigation.tsx';
import { moveMenuFocus } from '../../ui/MenuButton.tsx';
import { FieldEditor } from './FieldEditor.tsx';

type Listed = Exclude<Editable, 'period' | 'fiscalStart'>;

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

/** Each way opens its editor over the view's selection. */
function NewFieldMenu() {
  const { t } = useTranslation();
  const navigate = useAppNavigate();
  return (
    <Menu aria-label={t('filter.newField')} onKeyDown={moveMenuFocus}>
      {WAYS.map((way, place) => (
        <MenuItem
          key={way}
          icon={WAY_ICONS[way]}
          text={t(`fields.ways.${way}`)}
          htmlTitle={t(`fields.wayHints.${way}`)}
          autoFocus={place === 0}
          onClick={() => navigate(newFieldAddress(way, location.search))}
        />
      ))}
    </Menu>
  );
}

/** Lists what can be filtered, and then edits the chosen one. Fields that the selection lacks are dimmed. */
export function FieldMenu({ onDone }: { onDone: () => void }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const stated = useCall('selection', { filter: useFilter() }, { quiet: true }).data?.stated;
  const [subject, setSubject] = useState<Editable>();
  const [isMaking, setMaking] = useState(false);
  const { fields } = useFields();
  if (isMaking) return <NewFieldMenu />;
  if (subject) return <FieldEditor subject={subject} onDone={onDone} />;
  const titleOf = (field: Listed): string => {
    if (isOneOf(TITLED_PARTS, field)) return t(`filter.${field}.title`);
    return field === 'words' ? t('filter.words') : fieldLabel(field, locale);
  };
  const section = (group: FieldGroup | FieldSource, entries: Listed[]) => (
    <section key={group} data-group={group}>
      <h3>{t(`filter.groups.${group}`)}</h3>
      <Menu size="small" aria-label={t(`filter.groups.${group}`)}>
        {entries.map((field) => (
          <MenuItem
            key={field}
            text={titleOf(field)}
            textClassName={isOneOf(DIMENSIONS, field) && stated?.[field] === 0 ? 'absent' : undefined}
            shouldDismissPopover={false}
            autoFocus={field === 'hs'}
            onClick={() => setSubject(field)}
          />
        ))}
        {group === 'own' && (
          <MenuItem
            icon="plus"
            text={t('filter.newField')}
            shouldDismissPopover={false}
            onClick={() => setMaking(true)}
          />
        )}
      </Menu>
    </section>
  );
  const added = (source: FieldSource): Listed[] =>
    fields.offered('value').flatMap((field) => (field.source === source ? field.ref : []));
  // The user's own have "New field…" even when there are none.
  const sources = FIELD_SOURCES.filter((source) => source === 'own' || added(source).length > 0);
  return (
    <div className="field-menu" onKeyDown={moveMenuFocus}>
      <div>{FIELD_GROUPS.map((group) => section(group, entriesOf(group)))}</div>
      <div className="added-fields">{sources.map((source) => section(source, added(source)))}</div>
    </div>
  );
}
