import { Button, Callout, HTMLSelect } from '@blueprintjs/core';
import { useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { dateOrderSchema, decimalMarkSchema, type FileOptions } from '../../../contract/imports/index.ts';
import type { LoadedRates } from '../../../contract/rates/index.ts';
import { callServer, failureOf, failureText, type Failure } from '../../app/api/index.ts';
import { translateMessage, useLocale } from '../../app/i18n.ts';
import { uploadFile } from '../imports/index.ts';

type Reading = Pick<FileOptions, 'dateOrder' | 'decimal'>;

interface Attempt {
  file: File;
  reading: Reading;
  loaded?: LoadedRates;
  failure?: Failure;
}

/** Loads a table of rates from a file. A refused one can be tried again with its date order or decimal mark stated. */
export function LoadRates() {
  const { t } = useTranslation();
  const locale = useLocale();
  const input = useRef<HTMLInputElement>(null);
  const [attempt, setAttempt] = useState<Attempt>();

  const load = async (file: File, reading: Reading): Promise<void> => {
    setAttempt({ file, reading });
    try {
      const { id } = await uploadFile({ file, name: file.name });
      setAttempt({ file, reading, loaded: await callServer('loadRates', { upload: id, ...reading }, { quiet: true }) });
    } catch (error) {
      setAttempt({ file, reading, failure: failureOf(error) });
    }
  };

  const choice = ({ file, reading }: Attempt, option: keyof Reading) => {
    const label = t(option === 'decimal' ? 'imports.decimalMark' : 'imports.dateOrder');
    const values = (option === 'decimal' ? decimalMarkSchema : dateOrderSchema).options;
    return (
      <HTMLSelect
        aria-label={label}
        iconName="caret-down"
        value={reading[option] ?? ''}
        options={[{ value: '', label }, ...values.map((value) => ({ value, label: t(`imports.${value}`) }))]}
        onChange={(event) => void load(file, { ...reading, [option]: event.target.value || undefined })}
      />
    );
  };

  return (
    <div className="rate-load">
      <div className="toolbar">
        <Button
          icon="document-open"
          text={t('rates.load')}
          loading={attempt && !attempt.loaded && !attempt.failure}
          onClick={() => input.current?.click()}
        />
        <span className="muted">{t('rates.loadHint')}</span>
      </div>
      <input
        ref={input}
        hidden
        type="file"
        data-testid="rates-file"
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) void load(file, {});
          target.value = '';
        }}
      />
      {attempt?.loaded && (
        <Callout compact role="status" intent={attempt.loaded.warnings.length > 0 ? 'warning' : 'success'}>
          {t('rates.loaded', { count: attempt.loaded.rates, currencies: attempt.loaded.currencies.join(', ') })}
          {attempt.loaded.warnings.map((warning, index) => (
            <div key={index}>{translateMessage(warning, locale)}</div>
          ))}
        </Callout>
      )}
      {attempt?.failure && (
        <Callout compact role="alert" intent="danger">
          <p>{failureText(attempt.failure, locale)}</p>
          <div className="toolbar">
            {choice(attempt, 'dateOrder')}
            {choice(attempt, 'decimal')}
          </div>
        </Callout>
      )}
    </div>
  );
}
