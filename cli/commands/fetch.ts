import { Argument, type Command } from 'commander';
import { AppError, messageText } from '../../contract/catalogue.ts';
import {
  FETCH_FLOWS,
  fetchSelectionSchema,
  SOURCE_FACTS,
  SOURCES,
  type FetchPlan,
  type FetchSelection,
  type Schedule,
  type SourceId,
} from '../../contract/data/sources/index.ts';
import { resolveCountry } from '../../engine/import/index.ts';
import { fetchSelection, keySettingOf, planFetch } from '../../server/data/sources/index.ts';
import { collect, defineCommand, UsageError, type CommonOptions } from '../command.ts';
import { concluded, outcomeText, runWithSources } from '../sources.ts';
import { formatNumber, warn } from '../terminal.ts';
import { scheduleOption } from './sources.ts';

interface FetchOptions extends CommonOptions {
  reporter?: string[];
  hs?: string[];
  flow?: string[];
  from: string;
  to?: string;
  yearly?: boolean;
  withRates?: boolean;
  schedule?: Schedule;
  dryRun?: boolean;
}

const OPTION_NAMES: Record<string, string> = { reporters: 'reporter', flows: 'flow' };

function reportersOf(source: SourceId, typed: string[] = []): string[] {
  if (typed.length === 0 && (SOURCE_FACTS[source].reporters?.length ?? Infinity) > 1)
    throw new UsageError('Name a country with --reporter, or take every one with --reporter all.');
  if (typed.some((name) => name.toLowerCase() === 'all')) return [];
  return typed.map((name) => {
    const country = resolveCountry(name);
    if (country?.length === 2) return country;
    throw new UsageError(`--reporter takes a country, not "${name}".`);
  });
}

function selectionOf(source: SourceId, options: FetchOptions): FetchSelection {
  const { hs = [], flow, from, to, yearly, withRates } = options;
  if (source !== 'ecb' && hs.length === 0) throw new UsageError('Name a product with --hs, such as --hs 0901.');
  const parsed = fetchSelectionSchema.safeParse({
    source,
    reporters: reportersOf(source, options.reporter),
    hs: hs.map((code) => code.replace(/[.\s]/g, '')),
    flows: flow?.map((own) => own.toLowerCase()),
    from: from.replace(/^\d{4}$/, '$&-01'),
    to: to?.replace(/^\d{4}$/, '$&-12'),
    yearly,
    withRates,
  });
  const [issue] = parsed.error?.issues ?? [];
  const name = String(issue?.path[0]);
  if (!parsed.success) throw new UsageError(`--${OPTION_NAMES[name] ?? name}: ${issue?.message ?? ''}.`);
  if (parsed.data.to && parsed.data.from > parsed.data.to)
    throw new UsageError(`--from ${from} is after --to ${to ?? ''}.`);
  return parsed.data;
}

function asUsage(error: unknown, source: SourceId): never {
  if (!(error instanceof AppError)) throw error;
  const hint = ` Get one at ${SOURCE_FACTS[source].keyUrl ?? ''}, and set ${keySettingOf(source)}.`;
  throw new UsageError(error.message + (error.code === 'sourceNeedsKey' ? hint : ''), error.code);
}

const planText = ({ requests, seconds }: FetchPlan): string =>
  `About ${formatNumber(requests)} requests, in ${seconds > 90 ? `${formatNumber(Math.ceil(seconds / 60))} minutes` : `${seconds} seconds`}.`;

export function fetchCommand(): Command {
  return defineCommand('fetch', 'Download and import official statistics, or exchange rates')
    .addArgument(new Argument('<source>').choices(SOURCES))
    .option('--reporter <country>', 'whose statistics, or "all"; repeatable', collect)
    .option('--hs <code>', 'a product code of 2 to 10 digits; repeatable', collect)
    .option('--flow <flow>', `${FETCH_FLOWS.join(' or ')} (default: both)`, collect)
    .requiredOption('--from <YYYY-MM>', 'the first month')
    .option('--to <YYYY-MM>', 'the last month (default: the latest, and each refresh adds the new ones)')
    .option('--yearly', 'whole years')
    .option('--with-rates', "also the ECB's exchange rates, for a source that is not in US dollars")
    .addOption(scheduleOption())
    .option('--dry-run', 'say how large it would be, and ask nothing of the source')
    .action((source: SourceId, options: FetchOptions) => {
      const selection = selectionOf(source, options);
      return runWithSources(options, async (run) => {
        const plan = await planFetch(run.sources, selection, run.workspace.clock.now()).catch((error: unknown) =>
          asUsage(error, source),
        );
        for (const note of plan.notes) warn(messageText(note));
        if (options.dryRun) return { json: plan, text: planText(plan) };
        if (plan.isLong) warn(`${planText(plan)} If you stop it, the same command goes on from there.`);
        const outcome = await fetchSelection(run, selection, options.schedule);
        return { json: { ...outcome, ...(await concluded(run, [outcome])) }, text: outcomeText(outcome) };
      });
    });
}
