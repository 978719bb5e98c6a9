import { Button, HTMLSelect } from '@blueprintjs/core';
import { Fragment, useId, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import {
  AMOUNT_FIELDS,
  dateOrderSchema,
  decimalMarkSchema,
  repeatsSchema,
  type FileOptions,
  type FileReport,
  type ImportField,
} from '../../../contract/data/imports/index.ts';
import { onWrongSide } from '../../../contract/data/rates/plausibility.ts';
import { isOneOf } from '../../../contract/trade/fields.ts';
import { monthSpan } from '../../../contract/trade/periods.ts';
import { useCall } from '../../client/api/index.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { parseRate } from '../../ui/parse-rate.ts';
import { ENCODINGS, monthChoices, useScaleChoices } from './choices.ts';
import { ConstantInput, TextEntry } from './ConstantInput.tsx';
import { constantCorrection, type Correct } from './corrections.ts';
import { isEncodingInDoubt } from './Encoding.tsx';
import { useFieldLabel } from './field-labels.ts';
import { FieldSelect } from './FieldSelect.tsx';

const NEVER_CONSTANT: readonly ImportField[] = [...AMOUNT_FIELDS, 'dataset', 'day', 'datePrecision', 'reference'];

interface SettingsProps {
  file: FileReport;
  options: FileOptions;
  /** How many tables of the import have these columns. */
  alike: number;
  onCorrect: Correct;
}

function Setting({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="import-setting">
      <span className="muted ellipsis">{label}</span>
      <div>{children}</div>
    </div>
  );
}

interface ChoiceProps {
  label: string;
  value: string | undefined;
  choices: { value: string; label: string }[];
  onChoose: (value: string | undefined) => void;
}

function Choice({ label, value = '', choices, onChoose }: ChoiceProps) {
  return (
    <Setting label={label}>
      <HTMLSelect
        fill
        aria-label={label}
        iconName="caret-down"
        value={value}
        options={choices}
        onChange={(event) => onChoose(event.target.value || undefined)}
      />
    </Setting>
  );
}

function Dataset({ file, options, onCorrect }: SettingsProps) {
  const { t } = useTranslation();
  const list = useId();
  const datasets = useCall('importDatasets', {}).data ?? [];
  const label = t(file.dataset?.isNew === false ? 'imports.joinsDataset' : 'imports.newDataset');
  const choose = (name: string): void => onCorrect('layout', { set: { dataset: name || undefined } });
  return (
    <div className="import-dataset">
      <Setting label={label}>
        <TextEntry
          label={label}
          list={list}
          value={options.set?.dataset ?? file.dataset?.name ?? ''}
          onEnter={choose}
        />
        <datalist id={list}>
          {datasets.map(({ name }) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      </Setting>
      {file.dataset?.others.map(({ name, isNew }) => (
        <Button
          key={name}
          ellipsizeText
          icon={isNew ? 'plus' : 'git-merge'}
          text={t(isNew ? 'imports.startInstead' : 'imports.joinInstead', { name })}
          onClick={() => choose(name)}
        />
      ))}
    </div>
  );
}

function Constants({ file, options, alike, onCorrect }: SettingsProps) {
  const { t } = useTranslation();
  const fieldLabel = useFieldLabel();
  const [added, setAdded] = useState<ImportField[]>([]);
  const detected = file.fields.filter(({ constant }) => constant !== null);
  const typed = Object.keys(options.set ?? {}) as ImportField[];
  const fields = [...new Set([...detected.map(({ field }) => field), ...typed, ...added])];
  return (
    <>
      {fields
        .filter((field) => field !== 'dataset')
        .map((field) => {
          const label = t('imports.constantOf', { field: fieldLabel(field) });
          const value = options.set?.[field] ?? detected.find((source) => source.field === field)?.constant ?? '';
          const enter = (text: string): void =>
            onCorrect('table', text ? constantCorrection(field, text) : { set: { [field]: undefined } });
          return (
            <Setting key={field} label={label}>
              <ConstantInput field={field} label={label} value={value} onEnter={enter} />
              {alike > 1 && options.set?.[field] && (
                <Button
                  icon="duplicate"
                  title={t('imports.useForAll', { files: alike })}
                  aria-label={t('imports.useForAll', { files: alike })}
                  onClick={() => onCorrect('layout', constantCorrection(field, value))}
                />
              )}
            </Setting>
          );
        })}
      <Setting label={t('imports.addConstant')}>
        <FieldSelect
          label={t('imports.addConstant')}
          none={t('imports.choose')}
          value={undefined}
          offered={(field) => !NEVER_CONSTANT.includes(field) && !fields.includes(field)}
          onChange={(field) => field && setAdded([...added, field])}
        />
      </Setting>
    </>
  );
}

function Scales({ file, onCorrect }: SettingsProps) {
  const { t } = useTranslation();
  const fieldLabel = useFieldLabel();
  const scaleChoices = useScaleChoices();
  const values = file.fields.filter(({ field }) => field === 'value' || field === 'valueUsd');
  return file.fields.map(({ field, column, scale }) => {
    if (column === null || !isOneOf(AMOUNT_FIELDS, field)) return null;
    // A file's only value takes a scale under either name, and an answer may have used the other.
    const isOnlyValue = values.length === 1 && values[0]?.field === field;
    return (
      <Choice
        key={field}
        label={t('imports.scaleOf', { field: fieldLabel(field) })}
        value={String(scale)}
        choices={scaleChoices(field, scale)}
        onChoose={(factor) =>
          onCorrect('layout', {
            scale: { ...(isOnlyValue && { value: undefined, valueUsd: undefined }), [field]: Number(factor) },
          })
        }
      />
    );
  });
}

function Rates({ file, options, onCorrect }: SettingsProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const month = monthSpan(file.summary?.to ?? '').to;
  return Object.keys({ ...file.summary?.unconverted, ...options.rate }).map((currency) => {
    const label = t('imports.rateOf', { currency });
    const unitsPerUsd = options.rate?.[currency];
    const doubt = unitsPerUsd ? onWrongSide({ currency, month, unitsPerUsd }) : undefined;
    return (
      <Fragment key={currency}>
        <Setting label={label}>
          <TextEntry
            label={label}
            value={String(options.rate?.[currency] ?? '')}
            placeholder={t('imports.monthlyRates')}
            faultOf={(text) => (parseRate(text) ? undefined : t('rates.invalidRate'))}
            onEnter={(text) => onCorrect('layout', { rate: { [currency]: parseRate(text) } })}
          />
        </Setting>
        {doubt && (
          <p className="form-problem" role="alert">
            {translateMessage(doubt.message, locale)}
          </p>
        )}
      </Fragment>
    );
  });
}

function Reading({ file, options, onCorrect }: SettingsProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const detect = { value: '', label: t('imports.detect') };
  const plain = (value: string): ChoiceProps['choices'][number] => ({ value, label: value });
  return (
    <>
      <Choice
        label={t('imports.dateOrder')}
        value={options.dateOrder}
        choices={[detect, ...dateOrderSchema.options.map((value) => ({ value, label: t(`imports.${value}`) }))]}
        onChoose={(value) => onCorrect('layout', { dateOrder: dateOrderSchema.optional().parse(value) })}
      />
      <Choice
        label={t('imports.decimalMark')}
        value={options.decimal}
        choices={[detect, ...decimalMarkSchema.options.map((value) => ({ value, label: t(`imports.${value}`) }))]}
        onChoose={(value) => onCorrect('layout', { decimal: decimalMarkSchema.optional().parse(value) })}
      />
      {file.sheets.length > 1 && (
        <Choice
          label={t('imports.sheet')}
          value={options.sheet}
          choices={[detect, ...file.sheets.map(plain)]}
          onChoose={(sheet) => onCorrect('file', { sheet })}
        />
      )}
      {file.encoding !== null && !isEncodingInDoubt(file) && (
        <Choice
          label={t('imports.encoding')}
          value={options.encoding}
          choices={[detect, ...ENCODINGS.map(plain)]}
          onChoose={(encoding) => onCorrect('file', { encoding })}
        />
      )}
      {(options.fiscalStart !== undefined || file.summary?.from?.includes('/')) && (
        <Choice
          label={t('imports.fiscalStart')}
          value={options.fiscalStart?.toString()}
          choices={[detect, ...monthChoices(locale)]}
          onChoose={(month) => onCorrect('layout', { fiscalStart: month ? Number(month) : undefined })}
        />
      )}
      {(options.repeats ?? file.recalled.repeats) && (
        <Choice
          label={t('imports.repeats.title')}
          value={options.repeats}
          choices={[detect, ...repeatsSchema.options.map((value) => ({ value, label: t(`imports.repeats.${value}`) }))]}
          onChoose={(value) => onCorrect('layout', { repeats: repeatsSchema.optional().parse(value) })}
        />
      )}
    </>
  );
}

export function FileSettings(props: SettingsProps) {
  return (
    <div className="import-settings">
      <Dataset {...props} />
      <Scales {...props} />
      <Rates {...props} />
      <Reading {...props} />
      <Constants {...props} />
    </div>
  );
}
