import { Command, Option } from 'commander';
import { COUNTRY_FIELDS, FILTER_FIELDS, FLOWS, isOneOf, TIME_FIELDS, TRANSPORTS } from '../contract/trade/fields.ts';
import { LIKE_GOODS, type LikeGoods } from '../contract/trade/like-goods.ts';
import { isTimeKey } from '../contract/trade/periods.ts';
import { filterSchema, monthSchema, OUTLIER_CHOICES, type Filter } from '../contract/trade/query.ts';
import { resolveCountry } from '../engine/import/index.ts';
import {
  collect,
  interruption,
  print,
  runInWorkspace,
  splitAssignment,
  UsageError,
  type CommonOptions,
  wholeNumber,
  type Outcome,
} from './command.ts';
import { folderData } from './folder.ts';
import { platformData } from './platform.ts';
import type { TradeData } from './trade-data.ts';
import { isFieldRef, refTo, type FieldRef, type FilterSubject } from '../contract/trade/field-refs.ts';
import { isFiscal, RELATIVE_PERIODS, type RelativePeriod } from '../contract/trade/relative-periods.ts';

export interface SelectionOptions extends CommonOptions {
  where?: string[];
  exclude?: string[];
  search?: string;
  from?: string;
  to?: string;
  period?: RelativePeriod;
  fiscalStart?: number;
  keyword?: string[];
  outliers?: (typeof OUTLIER_CHOICES)[number];
  like?: LikeGoods;
  subsidiariesApart?: boolean;
  server?: string;
}

export function withSelectionOptions(command: Command): Command {
  return command
    .option('--where <field=value>', 'keep these records; repeat a field for "or"; hs matches by prefix', collect)
    .option('--exclude <field=value>', 'leave these records out; repeatable', collect)
    .option('--search <words>', 'all of these words, in product, description or company')
    .option('--from <YYYY-MM>', 'the first month')
    .option('--to <YYYY-MM>', 'the last month')
    .addOption(
      new Option('--period <period>', "counted back from the selection's latest whole month").choices(RELATIVE_PERIODS),
    )
    .option(
      '--fiscal-start <month>',
      'the month, 1 to 12, in which fiscal years begin',
      wholeNumber('--fiscal-start', 1, 12),
    )
    .option('--keyword <word>', 'this whole word in the description; repeat it for "and"', collect)
    .addOption(
      new Option('--outliers <keep>', 'only, or without, the records whose price is an outlier').choices(
        OUTLIER_CHOICES,
      ),
    )
    .addOption(
      new Option('--like <goods>', 'what like goods share, where prices are compared (default: hs)').choices(
        LIKE_GOODS,
      ),
    )
    .option('--subsidiaries-apart', "keep subsidiaries under their own names instead of their parents'")
    .option('--server <url>', 'a platform to ask instead of the workspace, with the token in PORTOLAN_TOKEN');
}

/** The first option that was given of those that select records. */
export const selectionOptionIn = (options: SelectionOptions): string | undefined =>
  withSelectionOptions(new Command()).options.find((option) => option.attributeName() in options)?.long;

/** Runs the work on the platform that `--server` names, or else in the workspace. It gets the filter with its months worked out. */
export async function runOnRecords(
  options: SelectionOptions,
  filter: Filter,
  work: (data: TradeData, dated: Filter) => Promise<Outcome>,
): Promise<void> {
  const run = async (data: TradeData): Promise<Outcome> => work(data, await data.dated(filter));
  if (options.server !== undefined) print(options, await run(platformData(options.server, interruption())));
  else await runInWorkspace(options, async (workspace, signal) => run(await folderData(workspace, signal)));
}

export function knownField<Field extends string>(option: string, name: string, fields: readonly Field[]): Field {
  const field = fields.find((known) => known.toLowerCase() === name.trim().toLowerCase());
  if (field) return field;
  throw new UsageError(`${option} has no field "${name}". It takes: ${fields.join(', ')}.`);
}

/** A name that is none of these built-in fields is left to the catalogue. In brackets, it always is. */
export function builtInOrRef<Field extends string>(name: string, fields: readonly Field[]): Field | FieldRef {
  const typed = name.trim();
  return (
    fields.find((known) => known.toLowerCase() === typed.toLowerCase()) ?? (isFieldRef(typed) ? typed : refTo(typed))
  );
}

const CHOICES: Partial<Record<FilterSubject, readonly string[]>> = { flow: FLOWS, transport: TRANSPORTS };
const TIME_FORMS = { date: 'YYYY-MM-DD', month: 'YYYY-MM', quarter: 'YYYY-Q1', year: 'YYYY' };

/** A typed value as the key that `stats` prints. Nothing after the `=` means "Not stated". */
function keyOf(option: string, field: FilterSubject, typed: string): string | null {
  const value = typed.trim();
  if (value === '' || value.toLowerCase() === 'not stated') return null;
  const refuse = (expected: string): never => {
    throw new UsageError(`${option} ${field} takes ${expected}, not "${value}".`);
  };
  const choices = CHOICES[field];
  if (choices) return choices.find((choice) => choice === value.toLowerCase()) ?? refuse(choices.join(', '));
  if (isOneOf(TIME_FIELDS, field) && !isTimeKey(field, value)) refuse(TIME_FORMS[field]);
  if (isOneOf(COUNTRY_FIELDS, field))
    return resolveCountry(value) ?? (value.length === 2 ? value.toUpperCase() : value);
  return isOneOf(['currency', 'incoterm', 'valueBasis'], field) ? value.toUpperCase() : value;
}

function valuesByField(option: string, assignments: string[] = []): Filter['include'] {
  const values: NonNullable<Filter['include']> = {};
  for (const assignment of assignments) {
    const [name, value] = splitAssignment(option, assignment);
    const field = builtInOrRef(name, FILTER_FIELDS);
    (values[field] ??= []).push(keyOf(option, field, value));
  }
  return values;
}

/** `by` are the fields that the records will be grouped by, as typed. */
export function filterOf(options: SelectionOptions, by: string[] = []): Filter {
  const { where, exclude, search, from, to, period, fiscalStart, keyword, outliers, like, subsidiariesApart } = options;
  for (const [option, month] of Object.entries({ '--from': from, '--to': to })) {
    if (month !== undefined && !monthSchema.safeParse(month).success) {
      throw new UsageError(`${option} takes a month as YYYY-MM, not "${month}".`);
    }
  }
  if (from && to && from > to) throw new UsageError(`--from ${from} is after --to ${to}.`);
  const filter = { include: valuesByField('--where', where), exclude: valuesByField('--exclude', exclude), from, to };
  const namesFiscalYear = [...by, ...(where ?? []), ...(exclude ?? [])].some((typed) =>
    /(^|,)\s*fiscalYear\s*($|[,=])/i.test(typed),
  );
  if (!fiscalStart && (isFiscal(period) || namesFiscalYear))
    throw new UsageError('Name the month in which fiscal years begin, as in --fiscal-start 4.');
  const parsed = filterSchema.safeParse({
    ...filter,
    ...(period && { period }),
    ...(fiscalStart && { fiscalStart }),
    words: { all: search },
    ...(keyword && { keywords: keyword.filter((word) => word.trim()) }),
    ...(outliers && { outliers: { keep: outliers, like } }),
    ...(subsidiariesApart && { subsidiaries: 'apart' }),
  });
  if (parsed.success) return parsed.data;
  throw new UsageError(`The filter is too long: ${parsed.error.issues[0]?.message ?? ''}.`);
}
