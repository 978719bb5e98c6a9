import { HTMLSelect } from '@blueprintjs/core';
import { useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import {
  AMOUNT_FIELDS,
  currencySchema,
  fileOptionsSchema,
  type FileOptions,
  type ImportField,
} from '../../../contract/data/imports/index.ts';
import { COUNTRY_FIELDS, isOneOf } from '../../../contract/trade/fields.ts';
import { useLocale } from '../../client/i18n.ts';
import { parseRate } from '../../ui/parse-rate.ts';
import { countryChoices, monthChoices, useScaleChoices, type Option } from './choices.ts';
import { ConstantInput, TextEntry } from './ConstantInput.tsx';
import { useFieldLabel } from './field-labels.ts';
import { FieldSelect } from './FieldSelect.tsx';
import type { Asked } from './question-groups.ts';

interface OtherProps extends Asked {
  onAnswer: (label: string, options: FileOptions) => void;
}

function Pick({ prompt, choices, onPick }: { prompt: string; choices: Option[]; onPick: (picked: Option) => void }) {
  return (
    <HTMLSelect
      aria-label={prompt}
      iconName="caret-down"
      value=""
      options={[{ value: '', label: prompt }, ...choices]}
      onChange={({ target }) => {
        const picked = choices.find(({ value }) => value === target.value);
        if (picked) onPick(picked);
      }}
    />
  );
}

/** Reads `column` as `field`, in place of whatever it was read as. */
function mapped({ fields }: Asked['file'], column: string, field: ImportField): FileOptions {
  const released = fields.filter((source) => source.column === column).map((source) => [source.field, null] as const);
  return { map: { ...Object.fromEntries(released), [field]: column } };
}

function ColumnFor({ file, field, onAnswer }: OtherProps & { field: ImportField }) {
  const { t } = useTranslation();
  const name = useFieldLabel()(field);
  return (
    <Pick
      prompt={t('imports.columnOf', { field: name })}
      choices={file.columns.map((column) => ({ value: column, label: column }))}
      onPick={({ value }) => onAnswer(`${name} ← ${value}`, mapped(file, value, field))}
    />
  );
}

/** A currency with no scale means whole units, so the two are given together. */
function Currency({ onAnswer }: OtherProps) {
  const { t } = useTranslation();
  const fieldLabel = useFieldLabel();
  const [scale, setScale] = useState('1');
  const scales = useScaleChoices()('value', 1);
  const enter = (text: string): void => {
    const currency = text.toUpperCase();
    if (scale === '1') onAnswer(currency, { set: { currency } });
    else {
      const label = `${currency} ${scales.find(({ value }) => value === scale)?.label ?? ''}`;
      onAnswer(label, { set: { currency }, scale: { [currency === 'USD' ? 'valueUsd' : 'value']: Number(scale) } });
    }
  };
  return (
    <>
      <HTMLSelect
        aria-label={t('imports.scaleOf', { field: fieldLabel('currency') })}
        iconName="caret-down"
        value={scale}
        options={scales}
        onChange={({ target }) => setScale(target.value)}
      />
      <TextEntry
        label={t('imports.questions.otherCurrency')}
        placeholder={t('imports.questions.currencyExample')}
        value=""
        faultOf={(text) =>
          currencySchema.safeParse(text.toUpperCase()).success ? undefined : t('imports.questions.invalidCurrency')
        }
        onEnter={enter}
      />
    </>
  );
}

function Missing({ field, ...props }: OtherProps & { field: ImportField }) {
  const { t } = useTranslation();
  const name = useFieldLabel()(field);
  if (isOneOf(AMOUNT_FIELDS, field))
    return AMOUNT_FIELDS.map((amount) => <ColumnFor key={amount} {...props} field={amount} />);
  const isListed = field === 'flow' && props.question.answers.length > 0;
  return (
    <>
      {field === 'currency' ? (
        <Currency {...props} />
      ) : (
        !isListed && (
          <ConstantInput
            field={field}
            label={t('imports.constantOf', { field: name })}
            value=""
            onEnter={(text) => props.onAnswer(`${name} = ${text}`, { set: { [field]: text } })}
          />
        )
      )}
      <ColumnFor {...props} field={field} />
    </>
  );
}

function Factor({ field, onAnswer }: OtherProps & { field: ImportField }) {
  const { t } = useTranslation();
  const optionsOf = (text: string): FileOptions => ({ scale: { [field]: parseRate(text) ?? 0 } });
  return (
    <TextEntry
      label={t('imports.questions.otherFactor')}
      placeholder={t('imports.questions.factorExample')}
      value=""
      faultOf={(text) =>
        fileOptionsSchema.safeParse(optionsOf(text)).success ? undefined : t('imports.questions.invalidFactor')
      }
      onEnter={(text) => onAnswer(`× ${text}`, optionsOf(text))}
    />
  );
}

function Country({ question, onAnswer }: OtherProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const choices = useMemo(() => countryChoices(locale), [locale]);
  const [cell, ...others] = new Set(question.answers.flatMap(({ options }) => Object.keys(options.means ?? {})));
  // A question about many names at once has no one country for an answer.
  if (cell === undefined || cell.endsWith(':*') || others.length > 0) return null;
  return (
    <Pick
      prompt={t('imports.questions.country')}
      choices={choices}
      onPick={({ value, label }) => onAnswer(label, { means: { [cell]: value } })}
    />
  );
}

/** The control for an answer that is not listed, where the question takes one. */
export function OtherAnswer(props: OtherProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const fieldLabel = useFieldLabel();
  const { file, question, onAnswer } = props;
  const { kind, field, column } = question;
  if (kind === 'missing' && field) return <Missing {...props} field={field} />;
  if (kind === 'scale' && field) return <Factor {...props} field={field} />;
  if (kind === 'means' && field && isOneOf(COUNTRY_FIELDS, field)) return <Country {...props} />;
  if (kind === 'fiscalStart') {
    return (
      <Pick
        prompt={t('imports.questions.otherMonth')}
        choices={monthChoices(locale)}
        onPick={({ value, label }) => onAnswer(label, { fiscalStart: Number(value) })}
      />
    );
  }
  if (kind !== 'apart' || column === null) return null;
  const prompt = t('imports.questions.readColumnAs');
  return (
    <FieldSelect
      label={prompt}
      none={prompt}
      value={undefined}
      offered={(one) => !isOneOf(AMOUNT_FIELDS, one)}
      onChange={(chosen) => chosen && onAnswer(`${fieldLabel(chosen)} ← ${column}`, mapped(file, column, chosen))}
    />
  );
}
