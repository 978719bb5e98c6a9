import { HTMLSelect, InputGroup } from '@blueprintjs/core';
import { useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { ImportField } from '../../../contract/data/imports/index.ts';
import { FLOWS, TRANSPORTS, VALUE_BASES } from '../../../contract/trade/fields.ts';
import { keyLabel } from '../../../contract/trade/labels.ts';
import { useLocale } from '../../client/i18n.ts';
import { toast } from '../../client/toast.ts';
import { noteTyping } from './wizard.ts';

const CHOICES: Partial<Record<ImportField, readonly string[]>> = {
  flow: FLOWS,
  transport: TRANSPORTS,
  valueBasis: VALUE_BASES,
};
const EXAMPLES: Partial<Record<ImportField, string>> = {
  date: '2024-03',
  year: '2024',
  currency: 'CNY',
  reporter: 'PE',
  partner: 'CN',
  hs: '120190',
  unit: 'kg',
};

interface TextEntryProps {
  label: string;
  value: string;
  placeholder?: string;
  list?: string;
  /** Says what is wrong with a text that cannot be used. */
  faultOf?: (text: string) => string | undefined;
  onEnter: (text: string) => void;
}

/** Reports its text on Enter or on leaving, since every change checks the files again. */
export function TextEntry({ label, value, placeholder, list, faultOf, onEnter }: TextEntryProps) {
  const [draft, setDraft] = useState({ over: value, text: value, stage: 'entered' });
  const text = draft.over === value ? draft.text : value;
  const isTyped = text.trim() !== value && draft.stage !== 'entered';
  useEffect(() => (isTyped ? noteTyping() : undefined), [isTyped]);
  const leave = (): void => {
    if (text.trim() === value) return;
    const fault = text.trim() ? faultOf?.(text.trim()) : undefined;
    setDraft({ ...draft, stage: fault ? 'refused' : 'entered' });
    if (fault) toast(fault, 'danger');
    else if (isTyped) onEnter(text.trim());
  };
  return (
    <InputGroup
      aria-label={label}
      value={text}
      maxLength={200}
      placeholder={placeholder}
      list={list}
      intent={isTyped && draft.stage === 'refused' ? 'danger' : 'none'}
      onValueChange={(typed) => setDraft({ over: value, text: typed, stage: 'typing' })}
      onBlur={leave}
      onKeyDown={(event) => event.key === 'Enter' && !event.nativeEvent.isComposing && event.currentTarget.blur()}
    />
  );
}

export function ConstantInput({ field, ...entry }: Omit<TextEntryProps, 'placeholder'> & { field: ImportField }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [choices, example] = [CHOICES[field], EXAMPLES[field]];
  if (!choices) return <TextEntry {...entry} placeholder={example && t('imports.forExample', { example })} />;
  const labelled = field === 'flow' || field === 'transport';
  return (
    <HTMLSelect
      aria-label={entry.label}
      iconName="caret-down"
      value={entry.value}
      options={[
        { value: '', label: t('imports.choose') },
        ...choices.map((value) => ({ value, label: labelled ? keyLabel(field, value, locale) : value })),
      ]}
      onChange={(event) => entry.onEnter(event.target.value)}
    />
  );
}
