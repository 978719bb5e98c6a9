import { MenuItem } from '@blueprintjs/core';
import { MultiSelect } from '@blueprintjs/select';
import { useEffect, useEffectEvent, useMemo, useState, type ComponentProps } from 'react';
import { useTranslation } from 'react-i18next';
import { LOCALES } from '../../../contract/core/messages.ts';
import { MAX_CODE_SEARCH } from '../../../contract/data/codes/index.ts';
import { namedKey } from '../../../contract/trade/code-names.ts';
import { countryName } from '../../../contract/trade/labels.ts';
import { callServer, useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import type { ControlProps } from '../../ui/form/index.ts';
import { useDebounced } from '../../ui/use-debounced.ts';
import { countryChoices } from '../imports/index.ts';

interface PickerProps {
  value: string[];
  onChange: (value: string[]) => void;
  control: ControlProps;
}

interface KeyPickerProps extends PickerProps {
  /** `undefined` while they are sought. */
  found: string[] | undefined;
  textOf: (key: string) => string;
  placeholder: string;
  typed: string;
  onType: (text: string) => void;
  input?: ComponentProps<'input'>;
  disabled?: boolean;
}

function KeyPicker({ value, onChange, control, found, textOf, typed, onType, input, ...shown }: KeyPickerProps) {
  const { t } = useTranslation();
  return (
    <MultiSelect<string>
      {...shown}
      fill
      resetOnSelect
      openOnKeyDown={found === undefined || found.length === 0}
      items={found ?? []}
      selectedItems={value}
      query={typed}
      onQueryChange={onType}
      onItemSelect={(key) => onChange([...new Set([...value, key])])}
      onRemove={(key) => onChange(value.filter((other) => other !== key))}
      tagRenderer={textOf}
      tagInputProps={{ size: 'large', tagProps: { minimal: true }, inputProps: { ...control, ...input } }}
      // Closed once the choice is made, so that it does not cover the next step.
      popoverProps={{
        minimal: true,
        matchTargetWidth: true,
        popoverClassName: 'wish-options',
        disabled: !typed.trim(),
      }}
      noResults={<MenuItem disabled roleStructure="listoption" text={t(found ? 'kit.noMatch' : 'common.loading')} />}
      itemRenderer={(key, { handleClick, modifiers, ref }) => (
        <MenuItem
          key={key}
          ref={ref}
          roleStructure="listoption"
          active={modifiers.active}
          selected={value.includes(key)}
          text={textOf(key)}
          onClick={handleClick}
        />
      )}
    />
  );
}

/** HS codes, by name in either language or by their digits. */
export function ProductPicker({ words, ...picker }: PickerProps & { words: string }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [typed, setTyped] = useState(picker.value.length === 0 ? words : '');
  const text = typed.trim().slice(0, MAX_CODE_SEARCH);
  const asked = useDebounced(text);
  const { data, dataInput } = useCall('findCodes', asked ? { text: asked } : null);
  const found = dataInput?.text === text ? data : undefined;
  const textOf = (code: string): string =>
    namedKey('hs', code, data?.find((one) => one.code === code)?.name[locale], locale, ' · ');
  // Enter may come before the codes do, and must still take the best of them.
  const chooseBest = (): void => {
    callServer('findCodes', { text }).then(
      ([best]) => {
        if (!best) return;
        picker.onChange([...new Set([...picker.value, best.code])]);
        setTyped('');
      },
      () => undefined,
    );
  };
  // The filter's words are taken as if typed and entered.
  const takeWords = useEffectEvent(() => {
    if (text) chooseBest();
  });
  useEffect(() => takeWords(), []);
  return (
    <KeyPicker
      {...picker}
      found={found?.map(({ code }) => code)}
      textOf={textOf}
      placeholder={t('getData.productHint')}
      typed={typed}
      onType={setTyped}
      input={{
        autoFocus: picker.value.length === 0,
        onKeyDown: ({ key, nativeEvent }) => {
          if (key === 'Enter' && text && !found && !nativeEvent.isComposing) chooseBest();
        },
      }}
    />
  );
}

const ALSO_CALLED: Record<string, string[]> = {
  US: ['usa', 'america'],
  GB: ['uk', 'britain'],
  TR: ['turkey'],
  AE: ['uae'],
};

const folded = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{Mn}/gu, '')
    .toLowerCase();

export function CountryPicker({ disabled, ...picker }: PickerProps & { disabled: boolean }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [typed, setTyped] = useState('');
  const countries = useMemo(
    () =>
      countryChoices(locale).map(({ value }) => ({
        value,
        names: [...LOCALES.map((one) => folded(countryName(value, one))), ...(ALSO_CALLED[value] ?? [])],
      })),
    [locale],
  );
  const wanted = folded(typed.trim());
  const matches = [
    countries.filter(({ value, names }) => value === wanted.toUpperCase() || names.includes(wanted)),
    countries.filter(({ names }) => names.some((name) => name.startsWith(wanted))),
    countries.filter(({ names }) => names.some((name) => name.includes(wanted))),
  ];
  return (
    <KeyPicker
      {...picker}
      disabled={disabled}
      found={wanted ? [...new Set(matches.flat().map(({ value }) => value))] : []}
      textOf={(code) => countryName(code, locale)}
      placeholder={t(disabled ? 'getData.everyCountry' : 'getData.countryHint')}
      typed={typed}
      onType={setTyped}
    />
  );
}
