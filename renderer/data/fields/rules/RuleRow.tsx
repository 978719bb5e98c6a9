import { Button, InputGroup, Tag } from '@blueprintjs/core';
import { useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { FIELD_LIMITS, type Rule } from '../../../../contract/data/fields/index.ts';
import { isEmptyFilter, useFilter } from '../../../client/filter/index.ts';
import { useLocale } from '../../../client/i18n.ts';
import type { Filtering } from '../editing.ts';

/** Asks for the focus. Each request is a new object. */
export interface Focus {
  key: number;
  part: 'words' | 'label';
}

interface RuleRowProps extends Pick<Filtering, 'describeFilter'> {
  rule: Rule;
  place: number;
  count: number;
  focus: Focus | undefined;
  onFocused: () => void;
  onChange: (change: Partial<Rule>) => void;
  onMove: (place: number) => void;
  onRemove: () => void;
}

export function RuleRow({ rule, place, count, focus, describeFilter, ...on }: RuleRowProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const present = useFilter();
  const row = useRef<HTMLTableRowElement>(null);
  const { onFocused, onChange, onMove, onRemove } = on;
  useEffect(() => {
    if (!focus) return;
    const input = row.current?.querySelector<HTMLInputElement>(`[name=${focus.part}]`);
    input?.focus();
    input?.select();
    onFocused();
  }, [focus, onFocused]);

  const number = place + 1;
  const lacksLabel = !rule.label.trim() && Boolean(rule.words.trim() || rule.filter);
  const moveTo = (input: HTMLInputElement): void => {
    const wanted = Number(input.value);
    input.value = '';
    if (Number.isInteger(wanted) && wanted > 0) onMove(wanted - 1);
  };
  const button = (name: 'take' | 'up' | 'down' | 'remove') =>
    ({
      variant: 'minimal',
      size: 'small',
      title: t(`fields.rules.actions.${name}`, { number }),
      'aria-label': t(`fields.rules.actions.${name}`, { number }),
    }) as const;
  return (
    <tr ref={row}>
      <td>
        <input
          className="rule-place number"
          inputMode="numeric"
          placeholder={String(number)}
          title={t('fields.rules.actions.place', { number })}
          aria-label={t('fields.rules.actions.place', { number })}
          onKeyDown={({ key, currentTarget }) => key === 'Enter' && moveTo(currentTarget)}
          onBlur={({ currentTarget }) => (currentTarget.value = '')}
        />
      </td>
      <td>
        <InputGroup
          name="words"
          size="small"
          autoComplete="off"
          maxLength={FIELD_LIMITS.cell}
          aria-label={t('fields.rules.wordsOf', { number })}
          placeholder={t('fields.rules.anyWords')}
          value={rule.words}
          onValueChange={(words) => onChange({ words })}
        />
        {rule.filter && (
          <Tag minimal multiline icon="filter" onRemove={() => onChange({ filter: undefined })}>
            {describeFilter(rule.filter, locale)}
          </Tag>
        )}
      </td>
      <td>
        <InputGroup
          name="label"
          size="small"
          list="rule-labels"
          autoComplete="off"
          maxLength={FIELD_LIMITS.cell}
          aria-label={t('fields.rules.labelOf', { number })}
          aria-invalid={lacksLabel}
          intent={lacksLabel ? 'danger' : 'none'}
          value={rule.label}
          onValueChange={(label) => onChange({ label })}
        />
      </td>
      <td className="row-actions">
        <Button
          {...button('take')}
          icon="filter"
          disabled={isEmptyFilter(present)}
          onClick={() => onChange({ filter: present })}
        />
        <Button {...button('up')} icon="arrow-up" disabled={place === 0} onClick={() => onMove(place - 1)} />
        <Button {...button('down')} icon="arrow-down" disabled={number === count} onClick={() => onMove(place + 1)} />
        <Button {...button('remove')} icon="cross" onClick={onRemove} />
      </td>
    </tr>
  );
}
