import { Argument, Option, type Command } from 'commander';
import { messageText } from '../../contract/catalogue.ts';
import {
  SCHEDULES,
  SOURCES,
  TRADE_SOURCES,
  type FetchedSelection,
  type Schedule,
  type SourceId,
  type TradeSource,
} from '../../contract/data/sources/index.ts';
import {
  checkSource,
  forgetSelection,
  listSelections,
  listSources,
  setSchedule,
  stateLicence,
} from '../../server/data/sources/index.ts';
import {
  defineCommand,
  EXIT,
  interruption,
  print,
  runInWorkspace,
  UsageError,
  wholeNumber,
  type CommonOptions,
} from '../command.ts';
import { runWithSources, sourcesOf } from '../sources.ts';
import { formatTable } from '../terminal.ts';

export const scheduleOption = (): Option =>
  new Option('--schedule <how often>', 'refresh it while the app or a server runs').choices(SCHEDULES);

const selectionNumber = wholeNumber('The selection', 1, 2 ** 31);

function list(): Command {
  return defineCommand('sources', 'List and check the official sources, and manage what was fetched').action(
    (options: CommonOptions) =>
      runWithSources(options, async ({ workspace, sources: services }) => {
        const sources = await listSources(workspace, services);
        const rows = sources.map(({ id, key, keyIn, resale, licence, about }) => [
          id,
          keyIn ? 'set' : key,
          licence ? 'licensed' : resale,
          about.en,
        ]);
        return { json: { sources }, text: formatTable(['Source', 'Key', 'Resale', 'Covers'], rows) };
      }),
  );
}

function check(): Command {
  return defineCommand('check', 'Ask each live source one small question, and store nothing')
    .addArgument(new Argument('[source...]').choices(SOURCES))
    .action(async (named: SourceId[], options: CommonOptions) => {
      const [sources, signal] = [sourcesOf(options), interruption()];
      const checks = await Promise.all(
        (named.length > 0 ? named : SOURCES).map((id) => checkSource(sources, id, Date.now(), signal)),
      );
      if (checks.some(({ status }) => status === 'failed')) process.exitCode = EXIT.failed;
      const rows = checks.map(({ source, status, rows: count, reason }) => [
        source,
        status,
        reason ? messageText(reason) : `${count} rows`,
      ]);
      print(options, { json: { checks }, text: formatTable(['Source', 'Status', 'Answer'], rows) });
    });
}

const rowOf = ({ id, selection, schedule, latest, gaps }: FetchedSelection): string[] => [
  String(id),
  selection.source,
  selection.source === 'ecb'
    ? 'exchange rates'
    : [selection.reporters.join() || 'all', selection.flows.join(), selection.hs.join()].join(' '),
  `${selection.from} to ${selection.to ?? 'the latest'}`,
  latest ?? '–',
  schedule,
  [...new Set(gaps.flatMap(({ periods }) => periods))].sort().join(', '),
];

function fetched(): Command {
  return defineCommand('fetched', 'List what was fetched, with its gaps').action((options: CommonOptions) =>
    runInWorkspace(options, async (workspace) => {
      const selections = await listSelections(workspace);
      const header = ['No.', 'Source', 'What', 'Periods', 'Latest', 'Refreshed', 'Gaps'];
      return { json: { selections }, text: formatTable(header, selections.map(rowOf)) };
    }),
  );
}

function schedule(): Command {
  return defineCommand('schedule', 'Set how often a selection is refreshed while the app or a server runs')
    .argument('<selection>', 'its number', selectionNumber)
    .addArgument(new Argument('<how-often>').choices(SCHEDULES))
    .action((id: number, often: Schedule, options: CommonOptions) =>
      runInWorkspace(options, async (workspace) => {
        await setSchedule(workspace, id, often);
        return {
          json: { id, schedule: often },
          text: `Selection ${id} is refreshed ${often === 'never' ? 'only on request' : often}.`,
        };
      }),
    );
}

function forget(): Command {
  return defineCommand('forget', 'Stop keeping a selection up to date. Its records stay')
    .argument('<selection>', 'its number', selectionNumber)
    .action((id: number, options: CommonOptions) =>
      runInWorkspace(options, async (workspace) => {
        await forgetSelection(workspace, id);
        return { json: { id }, text: `Selection ${id} is no longer refreshed.` };
      }),
    );
}

function licence(): Command {
  return defineCommand('licence', "State the licence under which you may sell a source's records")
    .addArgument(new Argument('<source>').choices(TRADE_SOURCES))
    .argument('[statement]', 'such as its number and date')
    .option('--withdraw', 'take the statement back')
    .action((source: TradeSource, typed: string | undefined, options: CommonOptions & { withdraw?: boolean }) => {
      const statement = typed?.trim() || null;
      if ((statement === null) !== Boolean(options.withdraw))
        throw new UsageError('Give either a statement or --withdraw.');
      return runInWorkspace(options, async (workspace) => {
        await stateLicence(workspace, source, statement);
        return {
          json: { source, statement },
          text: statement ? 'The licence is stated.' : 'The licence is withdrawn.',
        };
      });
    });
}

export function sourcesCommand(): Command {
  const command = list()
    .exitOverride()
    .configureOutput({ outputError: () => undefined });
  for (const create of [check, fetched, schedule, forget, licence])
    command.addCommand(create().copyInheritedSettings(command));
  // The outer command takes the common options, wherever they stand.
  return command.hook('preSubcommand', (outer, inner) => {
    for (const [name, value] of Object.entries(outer.opts())) inner.setOptionValue(name, value);
  });
}
