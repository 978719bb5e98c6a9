import type { Command } from 'commander';
import { message, messageText } from '../../contract/catalogue.ts';
import type { Message } from '../../contract/core/messages.ts';
import { DIMENSIONS, isOneOf } from '../../contract/trade/fields.ts';
import { fieldLabel, OTHERS } from '../../contract/trade/labels.ts';
import type { Figures, Filter, QueryResult } from '../../contract/trade/query.ts';
import { collect, defineCommand, UsageError, wholeNumber, type Outcome } from '../command.ts';
import { builtInOrRef, filterOf, runOnRecords, withSelectionOptions, type SelectionOptions } from '../selection.ts';
import { formatNumber, formatTable, warn } from '../terminal.ts';
import { notesOnTotals, type TradeData } from '../trade-data.ts';
import { isFieldRef, nameIn, refTo, type FieldRef, type Grouping } from '../../contract/trade/field-refs.ts';
import { namedKey } from '../../contract/trade/code-names.ts';
import { acrossRevisions } from '../../contract/trade/revisions.ts';
import type { Sides } from '../../contract/trade/sides.ts';

interface StatsOptions extends SelectionOptions {
  by?: string[];
  measure?: string[];
  top?: number;
  acrossRevisions?: boolean;
}

const MAX_FIELDS = 6;
const SIDE_HEADINGS = [
  ['filledIn', 'Of it, filled in'],
  ['shipments', 'Of it, shipments'],
  ['exporters', 'As exporters report'],
] as const;

const nameOf = (field: Grouping): string => (isFieldRef(field) ? nameIn(field) : field);
const measuresIn = ({ measures = {} }: Figures) =>
  Object.entries(measures).map(([ref, figure]) => ({ ref: ref as FieldRef, ...figure }));

function figuresJson(figures: Figures): object {
  const { records, valueUsd, weightKg, price, priceCoverage, quantity, unconverted } = figures;
  const each = (part: 'value' | 'coverage'): object =>
    Object.fromEntries(measuresIn(figures).map((one) => [nameIn(one.ref), one[part]]));
  return {
    ...{ records, valueUsd, weightKg, priceUsdPerKg: price, priceCoverage, quantity, unconverted },
    ...(figures.measures && { measures: each('value'), measureCoverage: each('coverage') }),
  };
}

const sidesJson = (sides?: Sides): object | undefined =>
  sides && { exportersUsd: sides.exporters, filledInUsd: sides.filledIn, shipmentsUsd: sides.shipments };

function rowsJson(by: Grouping[], { rows, others }: QueryResult): object[] {
  const keyed = (keys: (string | null)[]): object =>
    Object.fromEntries(by.map((field, index) => [nameOf(field), keys[index]]));
  return [
    ...rows.map(({ keys, figures, sides }) => ({ ...keyed(keys), ...figuresJson(figures), ...sidesJson(sides) })),
    ...(others ? [{ ...keyed(by.map(() => OTHERS.en)), others: true, ...figuresJson(others) }] : []),
  ];
}

function table(by: Grouping[], { rows, others, total, totalSides }: QueryResult): string {
  const listed = (amounts: Record<string, number>): string =>
    Object.entries(amounts)
      .map(([unit, amount]) => `${formatNumber(amount, Number.isInteger(amount) ? 0 : 2)} ${unit}`)
      .join(', ') || '–';
  const percent = (share: number | null): string => (share === null ? '–' : `${formatNumber(share * 100, 1)}%`);
  const hasUnconverted = Object.keys(total.unconverted).length > 0;
  const shownSides = SIDE_HEADINGS.filter(([side]) => (totalSides?.[side] ?? null) !== null);
  const headings = by.length > 0 ? by.map((field) => fieldLabel(field, 'en')) : [''];
  const line = (labels: string[], figures: Figures, sides?: Sides): string[] => [
    ...headings.map((_, index) => labels[index] ?? ''),
    formatNumber(figures.records),
    formatNumber(figures.valueUsd, 2),
    ...shownSides.map(([side]) => formatNumber(sides?.[side] ?? null, 2)),
    ...(hasUnconverted ? [listed(figures.unconverted)] : []),
    formatNumber(figures.weightKg),
    formatNumber(figures.price, 4),
    percent(figures.priceCoverage),
    listed(figures.quantity),
    ...measuresIn(figures).flatMap(({ value, coverage }) => [
      formatNumber(value, Number.isInteger(value) ? 0 : Math.abs(value ?? 0) < 100 ? 4 : 2),
      percent(coverage),
    ]),
  ];
  const groups = (by.length > 0 ? rows : []).map(({ keys, figures, sides }) =>
    line(
      by.map((field, index) => namedKey(field, keys[index] ?? null, null, 'en')),
      figures,
      sides,
    ),
  );
  return formatTable(
    [
      ...headings,
      'Records',
      'Value (USD)',
      ...shownSides.map(([, heading]) => heading),
      ...(hasUnconverted ? ['Not converted'] : []),
      'Weight (kg)',
      'USD/kg',
      'Coverage',
      'Quantity',
      ...measuresIn(total).flatMap(({ ref }) => [fieldLabel(ref, 'en'), 'Coverage']),
    ],
    [...groups, ...(others ? [line([OTHERS.en], others)] : []), line(['Total'], total, totalSides)],
    headings.length,
  );
}

function outcomeOf(by: Grouping[], result: QueryResult, caveats: Message[]): Outcome {
  const mixed = measuresIn(result.total).flatMap((one) =>
    one.mixed ? message('measureMixesUnits', { name: nameIn(one.ref) }) : [],
  );
  const notes = [...caveats, ...mixed].map((note) => ({ code: note.code, message: messageText(note) }));
  for (const note of notes) warn(note.message);
  return {
    json: {
      rows: rowsJson(by, result),
      total: { ...figuresJson(result.total), ...sidesJson(result.totalSides) },
      notes,
    },
    text: table(by, result),
  };
}

/** Commas part the names, unless a column has one in its header. */
async function groupingsOf(data: TradeData, typed: string[]): Promise<Grouping[]> {
  const split = (names: string): Grouping[] => names.split(',').map((name) => builtInOrRef(name, DIMENSIONS));
  if (!typed.flatMap(split).some(isFieldRef)) return [...new Set(typed.flatMap(split))];
  const known = (await data.fields()).flatMap(({ name, formerNames = [] }) => [name, ...formerNames]);
  const isKnown = (field: Grouping): boolean =>
    isOneOf(DIMENSIONS, field) || known.some((name) => name.toLowerCase() === nameIn(field).toLowerCase());
  const fields = typed.flatMap((names) =>
    isKnown(builtInOrRef(names, DIMENSIONS)) ? builtInOrRef(names, DIMENSIONS) : split(names),
  );
  const unknown = fields.find((field) => !isKnown(field));
  if (unknown) throw new UsageError(`--by has no field "${nameOf(unknown)}". It takes: ${known.join(', ')}.`);
  return [...new Set(fields)];
}

async function widened(data: TradeData, filter: Filter): Promise<Filter> {
  const whole = acrossRevisions(filter, await data.notes(filter));
  const codes = whole?.include?.hs?.join(', ');
  warn(
    codes
      ? `Counting the codes ${codes}.`
      : 'No code was added. `hs --download correlations` gets the tables that link codes.',
  );
  return whole ?? filter;
}

export function statsCommand(): Command {
  return withSelectionOptions(defineCommand('stats', 'Print totals, largest value first'))
    .option('--by <field>', 'group by this field; repeatable', collect)
    .option('--measure <field>', "add a number field's sum, or a measure's value; repeatable", collect)
    .option('--top <n>', 'only the largest groups, and "Others"', wholeNumber('--top', 1, 1_000_000_000))
    .option('--across-revisions', 'add the HS codes that held the same goods before or after a revision')
    .action((options: StatsOptions) => {
      const asked = filterOf(options);
      const measures = options.measure?.map((name) => (isFieldRef(name) ? name : refTo(name.trim())));
      return runOnRecords(options, async (data) => {
        const by = await groupingsOf(data, options.by ?? []);
        if (by.length > MAX_FIELDS) throw new UsageError(`--by takes at most ${MAX_FIELDS} fields.`);
        const filter = options.acrossRevisions ? await widened(data, asked) : asked;
        const result = await data.query({ filter, by, measures, top: options.top });
        return outcomeOf(
          by,
          result,
          await notesOnTotals(
            data,
            filter,
            by.filter((field) => isOneOf(DIMENSIONS, field)),
          ),
        );
      });
    });
}
