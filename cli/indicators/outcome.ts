import { messageText } from '../../contract/catalogue.ts';
import type { Message } from '../../contract/core/messages.ts';
import {
  EXPLANATIONS,
  type Finding,
  type IndicatorName,
  type Question,
} from '../../contract/analysis/indicators/index.ts';
import { present, type Presented } from '../../contract/analysis/indicators/present.ts';
import { formatValue, tableOf } from '../../contract/analysis/indicators/table.ts';
import { indicatorWording } from '../../contract/analysis/indicators/wording.ts';
import type { OutlierList } from '../../contract/analysis/views/index.ts';
import { keyLabel } from '../../contract/trade/labels.ts';
import type { Outcome } from '../command.ts';
import { formatTable, printable, warn } from '../terminal.ts';

function textOf(title: string, { facts, table: { columns, rows } }: Presented, rowCount = rows.length): string {
  const lines = facts.map(({ label, kind, value }) => printable(`${label}: ${formatValue(value, kind)}`));
  const table = formatTable(
    columns.map(({ header }) => header),
    rows.map(({ cells }) => columns.map(({ kind }, index) => formatValue(cells[index], kind))),
    columns.findIndex(({ kind }) => kind !== 'text'),
  );
  const cut = indicatorWording({ priceBasis: 'kg' }, 'en')('firstRows', { shown: rows.length, rows: rowCount });
  return [
    title,
    ...lines,
    ...(rows.length > 0 ? ['', table] : []),
    ...(rowCount > rows.length ? [`${cut} See --top.`] : []),
  ].join('\n');
}

const worded = (note: Message) => ({ code: note.code, message: messageText(note) });

/** The filters in an answer are for a window's links, and would only clutter a script's input. */
const FOR_LINKS = ['filter', 'imports', 'exports'];
const withoutFilters = (finding: Finding): object =>
  JSON.parse(JSON.stringify(finding, (key, value: unknown) => (FOR_LINKS.includes(key) ? undefined : value))) as object;

export function indicatorOutcome(
  name: IndicatorName,
  question: Question,
  finding: Finding,
  caveats: Message[],
): Outcome {
  const { unavailable } = finding;
  const notes = [...finding.notes, ...caveats].map(worded);
  for (const note of notes) warn(note.message);
  const rowCount = 'rowCount' in finding ? finding.rowCount : undefined;
  return {
    json: { ...withoutFilters(finding), unavailable: unavailable && worded(unavailable), notes },
    text: unavailable
      ? messageText(unavailable)
      : textOf(EXPLANATIONS[name].title.en, present(name, question, finding, 'en'), rowCount),
  };
}

export function outliersOutcome(list: OutlierList): Outcome {
  const table = tableOf(list.rows, [
    ['date', 'Date', 'text', (row) => row.date],
    ['reporter', 'Reporter', 'text', (row) => keyLabel('reporter', row.reporter, 'en')],
    ['goods', 'Goods', 'text', (row) => (row.hs ?? row.description ?? row.product)?.slice(0, 50) ?? null],
    ['currency', 'Currency', 'text', ({ outlier }) => outlier.currency],
    ['price', 'Price', 'price', ({ outlier }) => outlier.price],
    ['median', 'Median', 'price', ({ outlier }) => outlier.median],
    ['low', 'Lowest usual', 'price', ({ outlier }) => outlier.low],
    ['high', 'Highest usual', 'price', ({ outlier }) => outlier.high],
  ]);
  const facts = [
    { label: 'Outliers', kind: 'count', value: list.outliers } as const,
    { label: 'Records judged', kind: 'count', value: list.judged } as const,
  ];
  return { json: list, text: textOf('Price outliers', { facts, table }, list.outliers) };
}
