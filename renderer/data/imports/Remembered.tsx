import { Callout } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { IMPORT_FIELDS, type FileOptions, type FileReport } from '../../../contract/data/imports/index.ts';
import { isOneOf } from '../../../contract/trade/fields.ts';
import { countryName, keyLabel } from '../../../contract/trade/labels.ts';
import { useLocale } from '../../client/i18n.ts';
import { formatAmount } from '../../client/format.ts';
import { monthChoices } from './choices.ts';
import { useFieldLabel } from './field-labels.ts';

const MEANINGS = ['total', 'group', 'area', 'import', 'export', 'other', 'add', 'skip'] as const;

function useAnswersInWords(): (options: FileOptions) => string[] {
  const { t } = useTranslation();
  const locale = useLocale();
  const fieldLabel = useFieldLabel();
  const pair = (name: string, value: string): string => t('imports.remembered.answer', { name, value });
  const meaningOf = (meaning: string): string => {
    if (isOneOf(MEANINGS, meaning)) return t(`imports.remembered.meanings.${meaning}`);
    const names = meaning.replace(/^holds:/, '').split('+');
    const countries = names.map((name) => countryName(name, locale)).join(', ');
    return meaning.startsWith('holds:') ? t('imports.remembered.holds', { countries }) : countries;
  };
  return ({ map = {}, set = {}, scale = {}, means = {}, only = {}, dateOrder, decimal, fiscalStart, repeats }) => [
    ...IMPORT_FIELDS.flatMap((field) => {
      const [label, column, constant] = [fieldLabel(field), map[field], set[field]];
      const factor = Object.entries(scale).find(([name]) => name === field)?.[1];
      const named = (value: string): string =>
        field === 'flow' || field === 'reporter' ? keyLabel(field, value, locale) : value;
      return [
        ...(column === undefined ? [] : [pair(label, column ?? t('imports.remembered.unread'))]),
        ...(constant === undefined ? [] : [pair(label, named(constant))]),
        ...(factor ? [pair(t('imports.scaleOf', { field: label }), `× ${formatAmount(factor)}`)] : []),
      ];
    }),
    ...Object.entries(means).map(([key, meaning]) => {
      const name = key.slice(key.indexOf(':') + 1);
      return pair(name === '*' ? t('imports.remembered.allInDoubt') : name, meaningOf(meaning));
    }),
    ...Object.entries(only).map(([column, cell]) => t('imports.remembered.only', { column, cell })),
    ...(dateOrder ? [pair(t('imports.dateOrder'), t(`imports.${dateOrder}`))] : []),
    ...(decimal ? [pair(t('imports.decimalMark'), t(`imports.${decimal}`))] : []),
    ...(fiscalStart ? [pair(t('imports.fiscalStart'), monthChoices(locale)[fiscalStart - 1]?.label ?? '')] : []),
    ...(repeats ? [pair(t('imports.repeats.title'), t(`imports.repeats.${repeats}`))] : []),
  ];
}

/** The answers of earlier imports that were used again, each once. */
export function Remembered({ files }: { files: FileReport[] }) {
  const { t } = useTranslation();
  const inWords = useAnswersInWords();
  const answers = [...new Set(files.flatMap(({ recalled }) => inWords(recalled)))];
  if (answers.length === 0) return null;
  return (
    <Callout compact intent="primary" icon="history" className="import-callout" data-testid="import-remembered">
      {t('imports.remembered.title', { answers: answers.join(' · ') })}
    </Callout>
  );
}
