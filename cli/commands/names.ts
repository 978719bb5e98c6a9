import { Option, type Command } from 'commander';
import { isSure, newMergeSchema, REASON_LABELS } from '../../contract/data/names/index.ts';
import { NAME_KINDS, type NameKind } from '../../contract/trade/merges.ts';
import {
  addMerges,
  findMatches,
  refuseUnknownNames,
  sureMerges,
  undecided,
  undoMerges,
  type Match,
} from '../../engine/names/index.ts';
import { EVERYTHING, Reader } from '../../engine/query/index.ts';
import type { Workspace } from '../../server/workspace.ts';
import {
  collect,
  defineCommand,
  runInWorkspace,
  UsageError,
  wholeNumber,
  type CommonOptions,
  type Outcome,
} from '../command.ts';
import { formatNumber, formatTable, printable, showProgress } from '../terminal.ts';

interface NamesOptions extends CommonOptions {
  kind: NameKind;
  accept?: boolean;
  merge?: string[];
  into?: string;
  under?: string;
  merges?: boolean;
  undo?: number;
  undoStep?: number;
}

function suggestionsOutcome(matches: Match[]): Outcome {
  const suggestions = matches.map(({ members, reasons }) => ({
    names: members.flatMap(({ spellings }) => spellings),
    mentions: members.reduce((sum, { records }) => sum + records, 0),
    reasons,
    sure: isSure(reasons),
  }));
  const paragraphs = suggestions.map(({ names, mentions, reasons }) => {
    const why = reasons.map((reason) => REASON_LABELS[reason].en).join('; ');
    return [`${why} (${formatNumber(mentions)} mentions)`, ...names.map((name) => `  ${printable(name)}`)].join('\n');
  });
  return { json: { suggestions }, text: paragraphs.join('\n\n') || 'No names look alike.' };
}

function mergesOutcome({ snapshot }: Reader, kind: NameKind): Outcome {
  const merges = snapshot.merges.filter((merge) => merge.kind === kind);
  const rows = merges.map(({ id, step, relation, target, names }) => [
    String(id),
    String(step),
    relation === 'parent' ? `${target} (parent)` : target,
    names.join('; '),
  ]);
  return {
    json: { merges },
    text: rows.length > 0 ? formatTable(['Id', 'Step', 'Shown as', 'Names'], rows) : 'Nothing is merged.',
  };
}

const mergedOutcome = (done: { step: number; merges: number }): Outcome => ({
  json: done,
  text: `Merges made: ${formatNumber(done.merges)}. To take them back: names --undo-step ${done.step}`,
});

async function run(options: NamesOptions, workspace: Workspace, signal: AbortSignal): Promise<Outcome> {
  const { kind, merge: names, into, under, undo: id, undoStep: step } = options;
  const reader = new Reader(workspace.engine, await workspace.store.snapshot(), EVERYTHING, signal);
  const which = id === undefined ? step !== undefined && { step } : { id };
  if (which) {
    const undone = await undoMerges(workspace.store, which);
    return { json: undone, text: `Merges undone: ${formatNumber(undone.merges)}.` };
  }
  if (options.merges) return mergesOutcome(reader, kind);
  if (names ?? into ?? under) {
    const merge = newMergeSchema.safeParse({ relation: under ? 'parent' : 'same', target: into ?? under, names }).data;
    if (!merge) throw new UsageError('A merge takes one or more --merge NAME, and --into NAME or --under PARENT.');
    await refuseUnknownNames(reader, kind, [merge]);
    return mergedOutcome(await addMerges(workspace, kind, [merge]));
  }
  const { open } = await undecided(workspace.db, reader.snapshot, kind, await findMatches(reader, kind, showProgress));
  showProgress(1);
  if (!options.accept) return suggestionsOutcome(open);
  const sure = sureMerges(reader.snapshot, kind, open);
  if (sure.length === 0)
    return { json: { step: null, merges: 0 }, text: 'No suggestion is sure enough to accept unseen.' };
  return mergedOutcome(await addMerges(workspace, kind, sure));
}

export function namesCommand(): Command {
  const actions = ['accept', 'merge', 'merges', 'undo', 'undoStep'];
  const action = (flags: string, description: string): Option => {
    const option = new Option(flags, description);
    return option.conflicts(actions.filter((name) => name !== option.attributeName()));
  };
  const number = (flag: string) => wholeNumber(flag, 1, Number.MAX_SAFE_INTEGER);
  return defineCommand('names', 'Suggest names to merge, merge them, or undo that')
    .addOption(new Option('--kind <kind>', 'which names').choices(NAME_KINDS).default('company'))
    .addOption(action('--accept', 'merge every suggestion that needs no check'))
    .addOption(action('--merge <name>', 'a name to merge by hand; repeatable').argParser(collect))
    .addOption(new Option('--into <name>', 'the name to show them under').conflicts('under'))
    .option('--under <parent>', 'the company that owns them')
    .addOption(action('--merges', 'list the merges in force'))
    .addOption(action('--undo <id>', 'take one merge back').argParser(number('--undo')))
    .addOption(action('--undo-step <step>', 'take back all merges of one step').argParser(number('--undo-step')))
    .action((options: NamesOptions) => runInWorkspace(options, (workspace, signal) => run(options, workspace, signal)));
}
