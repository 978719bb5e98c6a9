import { messageText } from '../../contract/catalogue.ts';
import type { FileReport, ImportCounts, ImportReport } from '../../contract/data/imports/index.ts';
import type { Outcome } from '../command.ts';
import { formatNumber, formatRecords, formatTable, printable } from '../terminal.ts';

export const COUNT_HEADERS: Record<keyof ImportCounts, string> = {
  read: 'Read',
  imported: 'Imported',
  totalsRows: 'Totals',
  duplicates: 'Duplicates',
  rejected: 'Rejected',
  replaced: 'Replaced',
};

export const countCells = (counts: ImportCounts | null): string[] =>
  (Object.keys(COUNT_HEADERS) as (keyof ImportCounts)[]).map((key) => formatNumber(counts?.[key] ?? null));

export const titleOf = ({ file, sheet, sheets }: FileReport): string =>
  sheets.length > 1 && sheet ? `${file} (${sheet})` : file;

function fileJson(report: FileReport): object {
  const { file, sheet, layout, dataset, fields, counts, summary, warnings, remembered, reconciliation } = report;
  const mapping = Object.fromEntries(fields.flatMap(({ field, column }) => (column === null ? [] : [[field, column]])));
  // Where a date comes from several columns, scripts find the first of them under `date` too.
  const date = mapping.date ?? mapping.year;
  return {
    file,
    sheet,
    layout,
    dataset: dataset?.name ?? null,
    mapping: { date, ...mapping },
    constants: Object.fromEntries(
      fields.flatMap(({ field, constant }) => (constant === null ? [] : [[field, constant]])),
    ),
    ...counts,
    summary,
    encoding: report.encoding,
    reconciliation: reconciliation && {
      ...reconciliation,
      setAside: reconciliation.setAside.map((each) => ({ ...each, reason: messageText(each.reason) })),
    },
    warnings: [...remembered, ...warnings].map((warning) => messageText(warning)),
  };
}

function reconciliationText({ reconciliation }: FileReport): string {
  if (!reconciliation) return '';
  const { unit, totals, setAside } = reconciliation;
  const stated = totals.map(({ label, theirs, ours }) => [`  ${label}`, formatNumber(theirs), formatNumber(ours)]);
  const aside = setAside.map(({ reason, rows, amount }) => [
    `  ${messageText(reason)}`,
    formatNumber(rows),
    formatNumber(amount),
  ]);
  return [
    ...(stated.length > 0 ? [formatTable(["  The file's total", `Theirs, ${unit}`, `Ours, ${unit}`], stated, 1)] : []),
    ...(aside.length > 0 ? [formatTable(['  Set aside', 'Rows', unit], aside, 1)] : []),
  ]
    .map((table) => `\n${table}\n`)
    .join('');
}

function fileText(file: FileReport): string {
  const sources = file.fields.map(({ field, column, constant, scale }) => [
    `  ${field}`,
    column === null ? `= ${constant ?? ''}` : `${column}${scale === 1 ? '' : ` × ${scale}`}`,
  ]);
  const heading = `${titleOf(file)}, into ${file.dataset?.isNew ? 'the new' : 'the'} dataset "${file.dataset?.name ?? ''}"`;
  return `${printable(heading)}\n${formatTable(['  Field', 'From'], sources)}\n${reconciliationText(file)}`;
}

export function outcomeOf({ importId, files, skipped, overlap, summary }: ImportReport): Outcome {
  const counts = formatTable(
    ['File', ...Object.values(COUNT_HEADERS)],
    files.map((file) => [titleOf(file), ...countCells(file.counts)]),
    1,
  );
  const span = summary?.from ? `, ${summary.from} to ${summary.to ?? ''}` : '';
  const totals = `${formatRecords(summary?.records ?? 0)}, ${formatNumber(summary?.valueUsd ?? null, 2)} USD, ${formatNumber(summary?.weightKg ?? null)} kg${span}`;
  const ending = importId === null ? `Dry run: ${totals}. Nothing was stored.` : `Import ${importId}: ${totals}.`;
  return {
    json: {
      importId,
      files: files.map(fileJson),
      skipped: skipped.map(({ file, reason }) => ({ file, reason: messageText(reason) })),
      overlap,
    },
    text: [...files.map(fileText), counts, '', ending].join('\n'),
  };
}
