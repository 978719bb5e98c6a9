import { Button } from '@blueprintjs/core';
import { Fragment, useId, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Field } from '../../../../contract/data/fields/index.ts';
import { FUNCTION_NAMES, FUNCTION_SIGNATURES } from '../../../../contract/trade/formulas.ts';
import { failureText, type Failure } from '../../../client/failure.ts';
import { useLocale } from '../../../client/i18n.ts';
import { CodeInput, type CodeHandle, type Offer } from '../../../ui/code/index.ts';
import { labelOf, typeText } from '../wording.ts';
import { completionsAt, spotAt, type Spot } from './completion.ts';

function Signature({ call: { name, argument } }: { call: NonNullable<Spot['call']> }) {
  const { t } = useTranslation();
  const parts = FUNCTION_SIGNATURES[name].split(', ');
  const present = parts.at(-1) === '…' ? Math.min(argument, parts.length - 1) : argument;
  return (
    <>
      <code>
        {name}(
        {parts.map((part, place) => (
          <Fragment key={part}>
            {place > 0 && ', '}
            {place === present ? <strong>{part}</strong> : part}
          </Fragment>
        ))}
        )
      </code>{' '}
      {t(`fields.functions.${name}`)}
    </>
  );
}

interface FormulaInputProps {
  formula: string;
  onChange: (formula: string) => void;
  fields: Field[];
  /** Its parameters `from` and `to` are its place. */
  mistake: Failure | undefined;
}

export function FormulaInput({ formula, onChange, fields, mistake }: FormulaInputProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const id = useId();
  const input = useRef<CodeHandle>(null);
  const [caret, setCaret] = useState(0);
  const spot = spotAt(formula, caret);
  const nameable = fields.map((field) => {
    const label = field.kind === 'builtIn' ? labelOf(field.name, locale) : field.name;
    const type = typeText(field, locale);
    return { name: field.name, label, detail: label === field.name ? type : `${label} · ${type}` };
  });
  const functions = FUNCTION_NAMES.map((name) => ({ name, label: name, detail: t(`fields.functions.${name}`) }));
  const offerAt = (text: string, at: number): Offer => {
    const own = spotAt(text, at);
    const isBegun = own.kind === 'field' || own.typed !== '';
    return { completions: completionsAt(own, nameable, functions), from: own.from, to: own.to, isBegun };
  };
  return (
    <>
      <p id={`${id}-help`} className="formula-help muted">
        {spot.call ? <Signature call={spot.call} /> : t('fields.formula.hint')}
      </p>
      <CodeInput
        ref={input}
        label={t('fields.ways.formula')}
        listLabel={t('fields.formula.names')}
        describedBy={`${id}-mistake ${id}-help`}
        value={formula}
        onChange={onChange}
        onCaret={setCaret}
        offerAt={offerAt}
        mistake={mistake && { from: Number(mistake.params.from), to: Number(mistake.params.to) }}
      />
      <p id={`${id}-mistake`} className="form-problem formula-mistake" role="status">
        {mistake && failureText(mistake, locale)}
      </p>
      <div className="toolbar">
        <Button size="small" icon="list" text={t('fields.formula.names')} onClick={() => input.current?.openList()} />
      </div>
    </>
  );
}
