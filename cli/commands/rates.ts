import type { Command } from 'commander';
import { messageText } from '../../contract/catalogue.ts';
import { rateSchema, type MonthlyRate } from '../../contract/rates/index.ts';
import { rateTable, saveRates } from '../../server/features/rates/index.ts';
import { readRatesFile } from '../../server/trade/import/index.ts';
import { collect, defineCommand, runInWorkspace, UsageError } from '../command.ts';
import { inputFile, type ImportOptions } from '../importing/options.ts';
import { asUsage } from '../importing/questions.ts';
import { formatNumber, formatTable, warn } from '../terminal.ts';
import { withSpellingOptions } from './import.ts';

function typedRate(text: string): MonthlyRate {
  const [currency, month, units] = text.split(/[:=]/);
  const { data } = rateSchema.safeParse({ currency: currency?.toUpperCase(), month, unitsPerUsd: Number(units) });
  if (data) return data;
  throw new UsageError(`--set takes a rate such as CNY:2024-01=7.12, not "${text}".`);
}

export function ratesCommand(): Command {
  return withSpellingOptions(defineCommand('rates', 'List the monthly exchange rates, after adding any that are given'))
    .argument('[file]', 'a table of units per US dollar')
    .option('--set <currency:month=units>', 'one rate, such as CNY:2024-01=7.12', collect)
    .action((file: string | undefined, options: ImportOptions) => {
      const typed = (options.set ?? []).map(typedRate);
      return runInWorkspace(options, async (workspace, signal) => {
        const loaded = file
          ? await readRatesFile({ tempDir: workspace.tempDir, signal }, inputFile(file), options).catch(asUsage)
          : undefined;
        const added = [...(loaded?.rates ?? []), ...typed];
        if (added.length > 0) await saveRates(workspace, added);
        for (const warning of loaded?.warnings ?? []) warn(messageText(warning));
        const { currencies, missing } = await rateTable(workspace, undefined, signal);
        const held = currencies.map(({ currency, from, to, months }) => [currency, from, to, formatNumber(months)]);
        const waiting = missing.map(({ currency, period, records }) => [currency, period, formatNumber(records)]);
        const tables = [
          held.length > 0 ? formatTable(['Currency', 'From', 'To', 'Months'], held, 3) : 'No rates.',
          ...(waiting.length > 0 ? [formatTable(['Without a rate', 'Period', 'Records'], waiting, 2)] : []),
        ];
        return { json: { added: added.length, currencies, missing }, text: tables.join('\n\n') };
      });
    });
}
