import { MenuItem } from '@blueprintjs/core';
import { MultiSelect } from '@blueprintjs/select';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Id, Labels, Option, Resource } from '../../../contract/platform/kit/index.ts';
import { useLocale } from '../../client/i18n.ts';
import type { ControlProps } from '../../ui/form/index.ts';
import { useDebounced } from '../../ui/use-debounced.ts';
import { useResourceRead } from './resource-calls.ts';

interface RefPickerProps {
  resource: Resource;
  name: string;
  many: boolean;
  value: Id[];
  onChange: (value: Id[]) => void;
  /** The names of ids that were chosen before. */
  labels: Labels;
  input: Partial<ControlProps> & { 'aria-label'?: string };
  placeholder?: string;
}

/** Chooses rows of another list. The server searches them, since there may be many. */
export function RefPicker({ resource, name, many, value, onChange, labels, input, placeholder }: RefPickerProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [typed, setTyped] = useState('');
  const [isUsed, setUsed] = useState(false);
  const [picked, setPicked] = useState<Labels[string]>({});
  const keyword = useDebounced(typed).slice(0, 200);
  const options = useResourceRead<Option[]>(resource, 'options', isUsed ? { field: name, keyword } : null);
  const chosen = value.map((id) => ({
    value: id,
    label: picked[id] ?? labels[name]?.[id] ?? { en: String(id), zh: String(id) },
  }));
  const without = (option: Option): Id[] => value.filter((id) => String(id) !== String(option.value));

  function toggle(option: Option): void {
    setPicked({ ...picked, [option.value]: option.label });
    const others = without(option);
    onChange(others.length < value.length ? others : [...(many ? value : []), option.value]);
  }

  return (
    <MultiSelect<Option>
      fill
      resetOnSelect
      items={options.data ?? []}
      selectedItems={chosen}
      itemsEqual="value"
      query={typed}
      onQueryChange={setTyped}
      onItemSelect={toggle}
      onRemove={(option) => onChange(without(option))}
      placeholder={placeholder ?? t('kit.choose')}
      tagRenderer={({ label }) => label[locale]}
      tagInputProps={{ tagProps: { minimal: true }, inputProps: { ...input, onFocus: () => setUsed(true) } }}
      popoverProps={{ minimal: true, popoverClassName: 'kit-options' }}
      noResults={
        <MenuItem disabled roleStructure="listoption" text={options.data ? t('kit.noMatch') : t('common.loading')} />
      }
      itemRenderer={(option, { handleClick, modifiers, ref }) => (
        <MenuItem
          key={option.value}
          ref={ref}
          roleStructure="listoption"
          active={modifiers.active}
          selected={without(option).length < value.length}
          shouldDismissPopover={!many}
          text={option.label[locale]}
          onClick={handleClick}
        />
      )}
    />
  );
}
