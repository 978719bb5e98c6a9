import { Button, HTMLSelect } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { BOARD_FORMATS, BUILT_IN_TEMPLATES, EXPORT_FORMATS } from '../../../contract/analysis/exports/index.ts';
import { MAX_ROUTINE_ITEMS, type RoutineItem } from '../../../contract/analysis/routines/index.ts';
import { LOCALES } from '../../../contract/core/messages.ts';
import { isOneOf } from '../../../contract/trade/fields.ts';
import type { Binding } from '../../ui/form/index.ts';
import { keyOfItem, type Choices } from './choices.ts';

interface ItemRowProps {
  item: RoutineItem;
  choices: Choices;
  onChange: (item: RoutineItem) => void;
  onRemove: () => void;
}

function ItemRow({ item, choices: { subjects, templates }, onChange, onRemove }: ItemRowProps) {
  const { t } = useTranslation();
  const own = keyOfItem(item);
  const gone = subjects.some(({ key }) => key === own) ? [] : [{ value: own, label: t('routines.goneItem') }];
  const select = <Value extends string>(
    name: string,
    value: Value,
    values: readonly Value[],
    textOf: (value: Value) => string,
  ) => ({
    fill: true,
    value,
    options: [...new Set([...values, value])].map((one) => ({ value: one, label: textOf(one) })),
    onChange: ({ target }: { target: HTMLSelectElement }) => onChange({ ...item, [name]: target.value }),
  });
  const templateText = (name: string): string =>
    isOneOf(BUILT_IN_TEMPLATES, name) ? t(`exports.templates.${name}`) : name;
  const formats = item.kind === 'board' ? BOARD_FORMATS : EXPORT_FORMATS;
  const format = select('format', item.format, formats, (one) => t(`routines.formats.${one}`));
  const detail =
    item.kind === 'board'
      ? select('language', item.language, LOCALES, (one) => t(`common.languages.${one}`))
      : select('template', item.template, templates, templateText);
  return (
    <div className="routine-item">
      <HTMLSelect
        fill
        aria-label={t('routines.item')}
        value={own}
        options={[...gone, ...subjects.map(({ key, label }) => ({ value: key, label }))]}
        onChange={({ target }) => onChange(subjects.find(({ key }) => key === target.value)?.value ?? item)}
      />
      <HTMLSelect aria-label={t('routines.format')} {...format} />
      <HTMLSelect aria-label={t(item.kind === 'board' ? 'routines.language' : 'routines.template')} {...detail} />
      <Button variant="minimal" icon="cross" title={t('routines.removeItem')} onClick={onRemove} />
    </div>
  );
}

export function ItemFields({
  value: items,
  onValueChange,
  fault,
  choices,
}: Binding<RoutineItem[]> & { choices: Choices }) {
  const { t } = useTranslation();
  const unused = choices.subjects.find(({ key }) => !items.some((item) => keyOfItem(item) === key));
  const next = (unused ?? choices.subjects[0])?.value;
  return (
    <fieldset className="routine-items">
      <legend>{t('routines.what')}</legend>
      {items.map((item, place) => (
        <ItemRow
          key={place}
          item={item}
          choices={choices}
          onChange={(changed) => onValueChange(items.with(place, changed))}
          onRemove={() => onValueChange(items.toSpliced(place, 1))}
        />
      ))}
      {next && items.length < MAX_ROUTINE_ITEMS && (
        <Button size="small" icon="plus" text={t('routines.addItem')} onClick={() => onValueChange([...items, next])} />
      )}
      <p className={fault ? 'routine-fault' : 'muted'} role={fault ? 'alert' : undefined}>
        {fault ?? t('routines.whatHint')}
      </p>
    </fieldset>
  );
}
