import { Option, type Command } from 'commander';
import { messageText } from '../../contract/catalogue.ts';
import {
  dateOrderSchema,
  decimalMarkSchema,
  overlapChoiceSchema,
  repeatsSchema,
} from '../../contract/data/imports/index.ts';
import { OWNER, userIdOf } from '../../server/accounts/auth/index.ts';
import { compactIfCrowded, importFiles } from '../../server/data/imports/index.ts';
import { planRates, writeRates } from '../../server/data/rates/index.ts';
import { readRatesFile } from '../../engine/import/index.ts';
import { EVERYTHING, Reader } from '../../engine/query/index.ts';
import { collect, defineCommand, runInWorkspace } from '../command.ts';
import { inputFile, inputFiles, settingsOf, type ImportOptions } from '../importing/options.ts';
import { outcomeOf, titleOf } from '../importing/outcome.ts';
import { asUsage, refuseOpenQuestions } from '../importing/questions.ts';
import { askOfRates, implausibleOption, reviewText, withOwnRatesSettled } from '../rates.ts';
import { showProgress, warn } from '../terminal.ts';

export function withSpellingOptions(command: Command): Command {
  return command
    .addOption(new Option('--date-order <order>', 'whether day or month comes first').choices(dateOrderSchema.options))
    .addOption(new Option('--decimal <mark>', 'the decimal mark').choices(decimalMarkSchema.options));
}

export function importCommand(): Command {
  return withSpellingOptions(defineCommand('import', 'Import files or folders, all or nothing'))
    .argument('<file...>')
    .option('--map <field=column>', 'read a field from this column, or with no column leave it unread', collect)
    .option('--set <field=value>', 'one value for the whole file, such as flow=import or dataset=Soy', collect)
    .option('--scale <field=factor>', 'multiply an amount, such as valueUsd=1000, or weightKg=1000 for tonnes', collect)
    .option('--sheet <name>', 'read only this sheet')
    .option('--table <line>', 'of several tables in a sheet, read only the one whose header is on this line')
    .option('--only <column=cell>', 'read only the rows that have this cell', collect)
    .option(
      '--means <field:cell=meaning>',
      'what a cell stands for, such as flow:1=import or partner:Benelux=group',
      collect,
    )
    .option('--fiscal-start <month>', "the month, 1 to 12, in which the file's fiscal years begin")
    .addOption(
      new Option('--repeats <choice>', 'settle rows of statistics that agree in every cell').choices(
        repeatsSchema.options,
      ),
    )
    .addOption(
      new Option('--layout <none>', 'read by the general rules, whatever layout the file has').choices(['none']),
    )
    .option('--encoding <name>', 'such as gb18030 or windows-1252')
    .option('--rate <currency=units>', 'units per US dollar for this import, such as CNY=7.12', collect)
    .option('--rates <file>', 'add a table of monthly rates to the workspace')
    .addOption(implausibleOption())
    .addOption(
      new Option('--overlap <choice>', 'settle an overlap with another file').choices(overlapChoiceSchema.options),
    )
    .option('--dry-run', 'report, and store nothing')
    .action(async (paths: string[], options: ImportOptions) => {
      const settings = settingsOf(withOwnRatesSettled(options));
      const files = await inputFiles(paths);
      return runInWorkspace(options, async (workspace, signal) => {
        const { tempDir, db, engine, store, clock } = workspace;
        const { dateOrder, dryRun, implausible } = options;
        const table = options.rates === undefined ? undefined : inputFile(options.rates);
        const { rates: given = [], warnings = [] } = table
          ? await readRatesFile({ tempDir, signal }, table, { dateOrder }).catch(asUsage)
          : {};
        const reader = new Reader(engine, await store.snapshot(), EVERYTHING, signal);
        const { rates, review } = await planRates(reader, given, implausible);
        askOfRates(review, implausible);
        const report = await importFiles(workspace, {
          files,
          settings,
          signal,
          dryRun: dryRun ?? false,
          userId: await userIdOf(db, OWNER),
          newRates: rates,
          onProgress: showProgress,
          alongside: async (transaction) => {
            await writeRates(transaction, clock.now(), table?.name ?? null, rates);
          },
        })
          .catch(asUsage)
          .finally(() => showProgress(1));
        refuseOpenQuestions(report);
        for (const warning of warnings) warn(messageText(warning));
        if (table) reviewText(review).split('\n').forEach(warn);
        for (const { file, reason } of report.skipped) warn(`Left out ${file}: ${messageText(reason)}`);
        for (const file of report.files)
          for (const warning of [...file.remembered, ...file.warnings])
            warn(`${titleOf(file)}: ${messageText(warning)}`);
        if (report.importId !== null) await compactIfCrowded(workspace, signal);
        return outcomeOf(report);
      });
    });
}
