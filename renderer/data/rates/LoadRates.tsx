import { Button, Callout, HTMLSelect } from '@blueprintjs/core';
import { useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { dateOrderSchema, decimalMarkSchema, type FileOptions } from '../../../contract/data/imports/index.ts';
import type { LoadedRates } from '../../../contract/data/rates/index.ts';
import { failureText } from '../../client/failure.ts';
import { callServer } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { RatesLoaded, uploadFile, useStoringRates } from '../imports/index.ts';

type Reading = Pick<FileOptions, 'dateOrder' | 'decimal'>;

interface Attempt {
  file: File;
  reading: Reading;
}

/** Loads a table of rates from a file. A refused one can be tried again with its date order or decimal mark stated. */
export function LoadRates() {
  const { t } = useTranslation();
  const locale = useLocale();
  const input = useRef<HTMLInputElement>(null);
  const [attempt, setAttempt] = useState<Attempt>();
  const [loaded, setLoaded] = useState<LoadedRates>();
  const { run, isRunning, failure, question } = useStoringRates<LoadedRates>(setLoaded);

  const load = (file: File, reading: Reading): void => {
    setAttempt({ file, reading });
    setLoaded(undefined);
    const uploading = uploadFile({ file, name: file.name });
    run(async (decision) =>
      callServer('loadRates', { upload: (await uploading).id, ...reading, ...decision }, { quiet: true }),
    );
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
        onChange={(event) => load(file, { ...reading, [option]: event.target.value || undefined })}
      />
    );
  };

  return (
    <div className="rate-load">
      <div className="toolbar">
        <Button
          icon="document-open"
          text={t('rates.load')}
          loading={isRunning}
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
          if (file) load(file, {});
          target.value = '';
        }}
      />
      {question}
      {loaded && <RatesLoaded loaded={loaded} />}
      {attempt && failure && (
        <Callout compact role="alert" intent="danger">
          <p>{failureText(failure, locale)}</p>
          <div className="toolbar">
            {choice(attempt, 'dateOrder')}
            {choice(attempt, 'decimal')}
          </div>
        </Callout>
      )}
    </div>
  );
}
