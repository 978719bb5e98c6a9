import { Button, HTMLSelect } from '@blueprintjs/core';
import { useId, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import {
  AMOUNT_FIELDS,
  dateOrderSchema,
  decimalMarkSchema,
  type FileOptions,
  type FileReport,
  type ImportField,
} from '../../../contract/imports/index.ts';
import { isOneOf } from '../../../contract/trade/fields.ts';
import { useCall } from '../../app/api/index.ts';
import { formatAmount } from '../../ui/format.ts';
import { parseRate } from '../../ui/parse-rate.ts';
import { toast } from '../../ui/toast.ts';
import { ConstantInput, TextEntry } from './ConstantInput.tsx';
import { constantCorrection, type Correct } from './corrections.ts';
import { useFieldLabel } from './field-labels.ts';
import { FieldSelect } from './FieldSelect.tsx';

const ENCODINGS = ['utf-8', 'utf-16le', 'utf-16be', 'gb18030', 'big5', 'windows-1252', 'windows-1251', 'windows-1254'];
const SCALES = [1, 1000, 10_000, 1_000_000];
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
  return (
    <Setting label={label}>
      <TextEntry
        label={label}
        list={list}
        value={options.set?.dataset ?? file.dataset?.name ?? ''}
        onEnter={(name) => onCorrect('layout', { set: { dataset: name || undefined } })}
      />
      <datalist id={list}>
        {datasets.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </Setting>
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
  return file.fields.map(({ field, column, scale }) => {
    if (column === null || !isOneOf(AMOUNT_FIELDS, field)) return null;
    const name = (factor: number): string => {
      if (factor === 1) return t('imports.asWritten');
      return field === 'weightKg' && factor === 1000 ? t('imports.tonnes') : `× ${formatAmount(factor)}`;
    };
    return (
      <Choice
        key={field}
        label={t('imports.scaleOf', { field: fieldLabel(field) })}
        value={String(scale)}
        choices={[...new Set([...SCALES, scale])].map((factor) => ({ value: String(factor), label: name(factor) }))}
        onChoose={(factor) => onCorrect('layout', { scale: { [field]: Number(factor) } })}
      />
    );
  });
}

function Rates({ file, options, onCorrect }: SettingsProps) {
  const { t } = useTranslation();
  return Object.keys({ ...file.summary?.unconverted, ...options.rate }).map((currency) => {
    const label = t('imports.rateOf', { currency });
    const enter = (text: string): void => {
      const rate = parseRate(text);
      if (text && rate === undefined) toast(t('rates.invalidRate'), 'danger');
      else onCorrect('layout', { rate: { [currency]: rate } });
    };
    return (
      <Setting key={currency} label={label}>
        <TextEntry
          label={label}
          value={String(options.rate?.[currency] ?? '')}
          placeholder={t('imports.monthlyRates')}
          onEnter={enter}
        />
      </Setting>
    );
  });
}

function Reading({ file, options, onCorrect }: SettingsProps) {
  const { t } = useTranslation();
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
      {file.encoding !== null && (
        <Choice
          label={t('imports.encoding')}
          value={options.encoding}
          choices={[detect, ...[...new Set([...ENCODINGS, options.encoding ?? []].flat())].map(plain)]}
          onChoose={(encoding) => onCorrect('file', { encoding })}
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
