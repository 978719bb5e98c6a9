import { Button } from '@blueprintjs/core';
import { Fragment, useEffect, useId, useRef, useState, type KeyboardEvent } from 'react';
import { useTranslation } from 'react-i18next';
import type { Field } from '../../../../contract/data/fields/index.ts';
import { FUNCTION_NAMES, FUNCTION_SIGNATURES } from '../../../../contract/trade/formulas.ts';
import { failureText, type Failure } from '../../../client/api/index.ts';
import { useLocale } from '../../../client/i18n.ts';
import { labelOf, typeText } from '../wording.ts';
import { completionsAt, spotAt, type Completion, type Spot } from './completion.ts';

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

/** A text area between two copies of its text: one below marks the mistake, and one above places the completions. */
export function FormulaInput({ formula, onChange, fields, mistake }: FormulaInputProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const id = useId();
  const area = useRef<HTMLTextAreaElement>(null);
  const [caret, setCaret] = useState(0);
  /** The place of the highlighted completion, while the list is open. */
  const [active, setActive] = useState<number>();
  const spot = spotAt(formula, caret);
  const nameable = fields.map((field) => {
    const label = field.kind === 'builtIn' ? labelOf(field.name, locale) : field.name;
    const type = typeText(field, locale);
    return { name: field.name, label, detail: label === field.name ? type : `${label} · ${type}` };
  });
  const functions = FUNCTION_NAMES.map((name) => ({ name, label: name, detail: t(`fields.functions.${name}`) }));
  const completions = active === undefined ? [] : completionsAt(spot, nameable, functions);
  const chosen = completions[active ?? 0];
  useEffect(() => {
    document.getElementById(`${id}-${active ?? ''}`)?.scrollIntoView({ block: 'nearest' });
  }, [id, active]);

  function complete({ text }: Completion): void {
    if (!area.current) return;
    area.current.setRangeText(text, spot.from, spot.to, 'end');
    onChange(area.current.value);
    setCaret(area.current.selectionStart);
    setActive(undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === ' ' && event.ctrlKey) setActive(0);
    else if (!chosen) return;
    else if (step) setActive(((active ?? 0) + step + completions.length) % completions.length);
    else if (event.key === 'Enter' || (event.key === 'Tab' && !event.shiftKey)) complete(chosen);
    else if (event.key === 'Escape') setActive(undefined);
    else {
      if (/^(Arrow|Home|End|Page)/.test(event.key)) setActive(undefined);
      return;
    }
    event.preventDefault();
  }

  const [from, to] = [Number(mistake?.params.from ?? 0), Number(mistake?.params.to ?? 0)];
  return (
    <>
      <p id={`${id}-help`} className="formula-help muted">
        {spot.call ? <Signature call={spot.call} /> : t('fields.formula.hint')}
      </p>
      <div className="formula-box">
        <div aria-hidden className="formula-marks">
          {formula.slice(0, from)}
          {mistake && <mark>{formula.slice(from, to) || ' '}</mark>}
          {`${formula.slice(to)}\n`}
        </div>
        <textarea
          ref={area}
          autoFocus
          spellCheck={false}
          autoCapitalize="off"
          aria-label={t('fields.ways.formula')}
          aria-invalid={mistake !== undefined}
          aria-describedby={`${id}-mistake ${id}-help`}
          aria-autocomplete="list"
          aria-controls={chosen && `${id}-list`}
          aria-activedescendant={chosen && `${id}-${active ?? 0}`}
          value={formula}
          onChange={({ target: { value, selectionStart } }) => {
            const { kind, typed } = spotAt(value, selectionStart);
            onChange(value);
            setCaret(selectionStart);
            setActive(kind === 'field' || typed ? 0 : undefined);
          }}
          onSelect={({ currentTarget }) => setCaret(currentTarget.selectionStart)}
          onKeyDown={onKeyDown}
          onMouseDown={() => setActive(undefined)}
          onBlur={() => setActive(undefined)}
        />
        {chosen && (
          <div className="formula-completing">
            <div aria-hidden>{`${formula.slice(0, caret)}\u200b`}</div>
            {/* A click on the list must leave the focus in the text. */}
            <ul
              id={`${id}-list`}
              role="listbox"
              tabIndex={-1}
              aria-label={t('fields.formula.names')}
              onMouseDown={(event) => event.preventDefault()}
            >
              {completions.map((completion, place) => (
                <li
                  key={completion.text}
                  id={`${id}-${place}`}
                  role="option"
                  aria-selected={place === active}
                  onClick={() => complete(completion)}
                >
                  <code>{completion.text.replace(/\($/, '')}</code>
                  <span className="muted ellipsis">{completion.detail}</span>
                </li>
              ))}
            </ul>
          </div>
        )}
      </div>
      <p id={`${id}-mistake`} className="form-problem formula-mistake" role="status">
        {mistake && failureText(mistake, locale)}
      </p>
      <div className="toolbar">
        <Button
          size="small"
          icon="list"
          text={t('fields.formula.names')}
          onClick={() => {
            area.current?.focus();
            setActive(0);
          }}
        />
      </div>
    </>
  );
}
