import type { Command } from 'commander';
import { isFieldRef, nameIn, refTo, type Grouping } from '../../contract/trade/field-refs.ts';
import { DIMENSIONS, isOneOf } from '../../contract/trade/fields.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { acrossRevisions } from '../../contract/trade/revisions.ts';
import { collect, defineCommand, UsageError, wholeNumber } from '../command.ts';
import { builtInOrRef, filterOf, runOnRecords, withSelectionOptions, type SelectionOptions } from '../selection.ts';
import { nameOf, statsOutcome } from '../stats-outcome.ts';
import { warn } from '../terminal.ts';
import { notesOnTotals, type TradeData } from '../trade-data.ts';

interface StatsOptions extends SelectionOptions {
  by?: string[];
  measure?: string[];
  top?: number;
  compare?: boolean;
  acrossRevisions?: boolean;
}

const MAX_FIELDS = 6;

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
    .option('--compare', 'add the figures of the same months a year earlier')
    .action((options: StatsOptions) => {
      const measures = options.measure?.map((name) => (isFieldRef(name) ? name : refTo(name.trim())));
      return runOnRecords(options, filterOf(options, options.by), async (data, asked) => {
        const by = await groupingsOf(data, options.by ?? []);
        if (by.length > MAX_FIELDS) throw new UsageError(`--by takes at most ${MAX_FIELDS} fields.`);
        const filter = options.acrossRevisions ? await widened(data, asked) : asked;
        const compared = options.compare && ({ compare: 'samePeriod', ranked: true } as const);
        const result = await data.query({ filter, by, measures, top: options.top, ...compared });
        const builtIn = by.filter((field) => isOneOf(DIMENSIONS, field));
        const period = options.period && { from: filter.from, to: filter.to };
        return statsOutcome(
          { by, result, period, isCompared: options.compare },
          await notesOnTotals(data, filter, builtIn),
        );
      });
    });
}
