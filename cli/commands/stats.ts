import type { Command } from 'commander';
import { messageText } from '../../contract/catalogue.ts';
import type { Message } from '../../contract/core/messages.ts';
import { DIMENSIONS, type Dimension } from '../../contract/trade/fields.ts';
import { FIELD_LABELS, keyLabel, OTHERS } from '../../contract/trade/labels.ts';
import type { Figures, QueryResult } from '../../contract/trade/query.ts';
import { collect, defineCommand, UsageError, wholeNumber, type Outcome } from '../command.ts';
import { filterOf, knownField, runOnRecords, withSelectionOptions, type SelectionOptions } from '../selection.ts';
import { formatNumber, formatTable, warn } from '../terminal.ts';
import { notesOnTotals } from '../trade-data.ts';

interface StatsOptions extends SelectionOptions {
  by?: string[];
  top?: number;
}

const MAX_FIELDS = 6;

function figuresJson({ records, valueUsd, weightKg, price, priceCoverage, quantity, unconverted }: Figures): object {
  return { records, valueUsd, weightKg, priceUsdPerKg: price, priceCoverage, quantity, unconverted };
}

function rowsJson(by: Dimension[], { rows, others }: QueryResult): object[] {
  const keyed = (keys: (string | null)[]): object => Object.fromEntries(by.map((field, index) => [field, keys[index]]));
  return [
    ...rows.map(({ keys, figures }) => ({ ...keyed(keys), ...figuresJson(figures) })),
    ...(others ? [{ ...keyed(by.map(() => OTHERS.en)), others: true, ...figuresJson(others) }] : []),
  ];
}

function table(by: Dimension[], { rows, others, total }: QueryResult): string {
  const listed = (amounts: Record<string, number>): string =>
    Object.entries(amounts)
      .map(([unit, amount]) => `${formatNumber(amount, Number.isInteger(amount) ? 0 : 2)} ${unit}`)
      .join(', ') || '–';
  const hasUnconverted = Object.keys(total.unconverted).length > 0;
  const headings = by.length > 0 ? by.map((field) => FIELD_LABELS[field].en) : [''];
  const line = (labels: string[], figures: Figures): string[] => [
    ...headings.map((_, index) => labels[index] ?? ''),
    formatNumber(figures.records),
    formatNumber(figures.valueUsd, 2),
    ...(hasUnconverted ? [listed(figures.unconverted)] : []),
    formatNumber(figures.weightKg),
    formatNumber(figures.price, 4),
    figures.priceCoverage === null ? '–' : `${formatNumber(figures.priceCoverage * 100, 1)}%`,
    listed(figures.quantity),
  ];
  const groups = (by.length > 0 ? rows : []).map(({ keys, figures }) =>
    line(
      by.map((field, index) => keyLabel(field, keys[index] ?? null, 'en')),
      figures,
    ),
  );
  return formatTable(
    [
      ...headings,
      'Records',
      'Value (USD)',
      ...(hasUnconverted ? ['Not converted'] : []),
      'Weight (kg)',
      'USD/kg',
      'Coverage',
      'Quantity',
    ],
    [...groups, ...(others ? [line([OTHERS.en], others)] : []), line(['Total'], total)],
    headings.length,
  );
}

function outcomeOf(by: Dimension[], result: QueryResult, caveats: Message[]): Outcome {
  const notes = caveats.map((note) => ({ code: note.code, message: messageText(note) }));
  for (const note of notes) warn(note.message);
  return { json: { rows: rowsJson(by, result), total: figuresJson(result.total), notes }, text: table(by, result) };
}

export function statsCommand(): Command {
  return withSelectionOptions(defineCommand('stats', 'Print totals, largest value first'))
    .option('--by <field>', 'group by this field; repeatable', collect)
    .option('--top <n>', 'only the largest groups, and "Others"', wholeNumber('--top', 1, 1_000_000_000))
    .action((options: StatsOptions) => {
      const filter = filterOf(options);
      const by = [
        ...new Set(
          options.by?.flatMap((names) => names.split(',')).map((name) => knownField('--by', name, DIMENSIONS)),
        ),
      ];
      if (by.length > MAX_FIELDS) throw new UsageError(`--by takes at most ${MAX_FIELDS} fields.`);
      return runOnRecords(options, async (data) =>
        outcomeOf(by, await data.query({ filter, by, top: options.top }), await notesOnTotals(data, filter)),
      );
    });
}
