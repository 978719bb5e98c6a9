import { Icon } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import type { Message } from '../../../contract/core/messages.ts';
import type { FileReport, ImportCounts, ImportSummary } from '../../../contract/data/imports/index.ts';
import { FIELD_LABELS, keyLabel } from '../../../contract/trade/labels.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { formatAmount, formatMoney, formatNumber, formatPercent, formatSpan } from '../../client/format.ts';

const PARTNERS_SHOWN = 5;

export function fileTitle({ file, sheet, sheets }: FileReport): string {
  return sheet && sheets.length > 1 ? `${file} › ${sheet}` : file;
}

function TopPartners({ summary }: { summary: ImportSummary }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const amount = summary.valueUsd ? 'valueUsd' : summary.weightKg ? 'weightKg' : 'records';
  const partners = summary.topPartners.slice(0, PARTNERS_SHOWN);
  if (partners.every(({ partner }) => partner === null)) return null;
  return (
    <div className="import-partners">
      <dt>{t('imports.topPartners')}</dt>
      {partners.map((row) => (
        <dd key={row.partner}>
          {keyLabel('partner', row.partner, locale)}{' '}
          <span className="muted">
            {formatPercent(row[amount] === null ? null : row[amount] / (summary[amount] ?? NaN))}
          </span>
        </dd>
      ))}
    </div>
  );
}

export function Summary({ summary }: { summary: ImportSummary }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const figures = [
    ['records', t('imports.records'), formatNumber(summary.records)],
    ['value', FIELD_LABELS.valueUsd[locale], formatMoney(summary.valueUsd)],
    ...Object.entries(summary.unconverted).map(([currency, amount]) => [
      currency,
      t('imports.unconverted', { currency }),
      formatMoney(amount),
    ]),
    ['weight', FIELD_LABELS.weightKg[locale], formatAmount(summary.weightKg)],
    ['dates', t('imports.dates'), formatSpan(summary.from, summary.to)],
  ];
  return (
    <dl className="import-summary panel">
      {figures.map(([id, label, text]) => (
        <div key={id}>
          <dt>{label}</dt>
          <dd data-testid={`import-${id ?? ''}`}>{text}</dd>
        </div>
      ))}
      <TopPartners summary={summary} />
    </dl>
  );
}

/** Accounts for every row that was read. */
export function Counts({ counts, isDryRun = false }: { counts: ImportCounts; isDryRun?: boolean }) {
  const { t } = useTranslation();
  const names = ['read', 'imported', 'totalsRows', 'duplicates', 'rejected', 'replaced'] as const;
  return (
    <ul className="import-counts">
      {names.map((name) => (
        <li key={name} data-count={name} data-zero={counts[name] === 0} title={t(`imports.countHints.${name}`)}>
          <span className="muted">{t(`imports.counts.${name === 'imported' && isDryRun ? 'toImport' : name}`)}</span>{' '}
          <b>{formatNumber(counts[name])}</b>
        </li>
      ))}
    </ul>
  );
}

export function Warnings({ warnings }: { warnings: Message[] }) {
  const locale = useLocale();
  // The encoding has a line of its own.
  const shown = warnings.filter(({ code }) => code !== 'readInEncoding');
  if (shown.length === 0) return null;
  return (
    <ul className="import-warnings">
      {shown.map((warning, index) => (
        <li key={index}>
          <Icon icon="warning-sign" size={12} />
          {translateMessage(warning, locale)}
        </li>
      ))}
    </ul>
  );
}
