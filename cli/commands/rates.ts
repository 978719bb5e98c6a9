import type { Command } from 'commander';
import { messageText } from '../../contract/catalogue.ts';
import { rateSchema, type MonthlyRate, type RateTable } from '../../contract/data/rates/index.ts';
import { planRates, rateTable, saveRates, undoRates } from '../../server/data/rates/index.ts';
import { readRatesFile } from '../../engine/import/index.ts';
import { EVERYTHING, Reader } from '../../engine/query/index.ts';
import { collect, defineCommand, runInWorkspace, UsageError, wholeNumber } from '../command.ts';
import { inputFile, type ImportOptions } from '../importing/options.ts';
import { asUsage } from '../importing/questions.ts';
import { askOfRates, implausibleOption, reviewText } from '../rates.ts';
import { formatNumber, formatTable, warn } from '../terminal.ts';
import { withSpellingOptions } from './import.ts';

const LISTED_LOADS = 10;

function typedRate(text: string): MonthlyRate {
  const [currency, month, units] = text.split(/[:=]/);
  const { data } = rateSchema.safeParse({ currency: currency?.toUpperCase(), month, unitsPerUsd: Number(units) });
  if (data) return data;
  throw new UsageError(`--set takes a rate such as CNY:2024-01=7.12, not "${text}".`);
}

interface RatesOptions extends ImportOptions {
  undo?: number;
}

function tableText({ currencies, missing, loads }: Omit<RateTable, 'rates'>): string[] {
  const held = currencies.map(({ currency, from, to, months }) => [currency, from, to, formatNumber(months)]);
  const waiting = missing.map(({ currency, period, records }) => [currency, period, formatNumber(records)]);
  const standing = loads.filter(({ undoneAt }) => undoneAt === null).slice(0, LISTED_LOADS);
  const changed = standing.map(({ id, file, createdAt, changes }) => [
    ...[String(id), new Date(createdAt).toISOString().slice(0, 10), file ?? 'By hand'],
    ...(['added', 'replaced', 'deleted'] as const).map((count) =>
      formatNumber(changes.reduce((sum, change) => sum + change[count], 0)),
    ),
  ]);
  return [
    held.length > 0 ? formatTable(['Currency', 'From', 'To', 'Months'], held, 3) : 'No rates.',
    ...(waiting.length > 0 ? [formatTable(['Without a rate', 'Period', 'Records'], waiting, 2)] : []),
    ...(changed.length > 0 ? [formatTable(['Change', 'Made', 'From', 'New', 'Replaced', 'Deleted'], changed, 3)] : []),
  ];
}

export function ratesCommand(): Command {
  return withSpellingOptions(defineCommand('rates', 'List the monthly exchange rates, after adding any that are given'))
    .argument('[file]', 'a table of units per US dollar')
    .option('--set <currency:month=units>', 'one rate, such as CNY:2024-01=7.12', collect)
    .addOption(implausibleOption())
    .option('--dry-run', 'say what would change, and store nothing')
    .option('--undo <id>', 'take back a change that this command lists', wholeNumber('--undo', 1, 2 ** 31 - 1))
    .action((file: string | undefined, options: RatesOptions) => {
      const { undo, dryRun, implausible } = options;
      const typed = (options.set ?? []).map(typedRate);
      if (undo && (file ?? typed[0] ?? dryRun)) throw new UsageError('--undo takes no file, --set or --dry-run.');
      return runInWorkspace(options, async (workspace, signal) => {
        const { db, engine, store, tempDir } = workspace;
        const read = async (): Promise<Reader> => new Reader(engine, await store.snapshot(), EVERYTHING, signal);
        if (undo) await undoRates(workspace, undo);
        const input = file === undefined ? undefined : inputFile(file);
        const loaded = input && (await readRatesFile({ tempDir, signal }, input, options).catch(asUsage));
        const { rates, review } = await planRates(await read(), [...(loaded?.rates ?? []), ...typed], implausible);
        if (!dryRun) askOfRates(review, implausible);
        const loadId = rates.length > 0 && !dryRun ? await saveRates(workspace, input?.name ?? null, rates) : null;
        for (const note of [...(loaded?.warnings ?? []), ...review.doubts.map(({ message }) => message)])
          warn(messageText(note));
        const { currencies, missing, loads } = await rateTable(db, await read());
        const outcome = [
          ...(rates.length > 0 ? [reviewText(review)] : []),
          ...(loadId ? [`To take this back: rates --undo ${loadId}`] : []),
          ...(dryRun ? ['Nothing was stored.'] : []),
          ...(undo ? [`Undid change ${undo}.`] : []),
        ];
        return {
          json: { added: dryRun ? 0 : rates.length, loadId, ...review, currencies, missing, loads },
          text: [outcome.join('\n'), ...tableText({ currencies, missing, loads })].filter(Boolean).join('\n\n'),
        };
      });
    });
}
