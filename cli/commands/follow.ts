import { realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { messageText } from '../../contract/catalogue.ts';
import { isWaiting, type FollowedFolder } from '../../contract/data/folders/index.ts';
import { overlapChoiceSchema, type OverlapChoice } from '../../contract/data/imports/index.ts';
import { OWNER, userIdOf } from '../../server/accounts/auth/index.ts';
import { listRoutines, listRuns } from '../../server/analysis/routines/index.ts';
import { followFolder, listFolders, unfollowFolder } from '../../server/data/folders/index.ts';
import { defineCommand, runInWorkspace, UsageError, type CommonOptions } from '../command.ts';
import { runText } from '../refreshing.ts';
import { formatTable, printable } from '../terminal.ts';

const LISTED_RUNS = 20;

const rowOf = ({ path, overlap, fault, files }: FollowedFolder): string[] => [
  path,
  overlap ?? 'ask',
  String(files.filter(({ state }) => state === 'imported').length),
  fault ? messageText(fault) : files.flatMap((file) => (isWaiting(file) ? file.name : [])).join(', '),
];

export function followCommand(): Command {
  return defineCommand('follow', 'Remember a folder whose new and changed files are to be imported, or list those')
    .argument('[folder]')
    .addOption(
      new Option('--overlap <choice>', 'settle every file that may be a revision (default: ask)').choices([
        ...overlapChoiceSchema.options,
        'ask',
      ]),
    )
    .action((folder: string | undefined, options: CommonOptions & { overlap?: OverlapChoice | 'ask' }) => {
      if (folder === '' || (folder === undefined && options.overlap))
        throw new UsageError('Name the folder to follow.');
      return runInWorkspace(options, async (workspace) => {
        if (folder === undefined) {
          const folders = await listFolders(workspace);
          return {
            json: { folders },
            text: formatTable(['Folder', 'Revisions', 'Imported', 'Waiting'], folders.map(rowOf)),
          };
        }
        const overlap = options.overlap === 'ask' ? null : options.overlap;
        const followed = await followFolder(workspace, await userIdOf(workspace.db, OWNER), resolve(folder), overlap);
        const text = `Following ${followed.path}. "portolan refresh" imports its files, and so does the app while it runs.`;
        return { json: followed, text: printable(text) };
      });
    });
}

export function unfollowCommand(): Command {
  return defineCommand('unfollow', 'Stop following a folder. Its records stay')
    .argument('<folder>')
    .action((folder: string, options: CommonOptions) =>
      runInWorkspace(options, async (workspace) => {
        const paths = [resolve(folder), await realpath(folder).catch(() => '')];
        const found = (await listFolders(workspace)).find(({ path }) => paths.includes(path));
        if (!found) throw new UsageError(`${folder} is not followed. "portolan follow" lists the folders that are.`);
        const { folderId, path } = found;
        await unfollowFolder(workspace, folderId);
        return { json: { folderId, path }, text: printable(`${path} is no longer followed.`) };
      }),
    );
}

export function routinesCommand(): Command {
  return defineCommand('routines', "List the owner's routines and their latest runs").action((options: CommonOptions) =>
    runInWorkspace(options, async ({ db }) => {
      const owner = await userIdOf(db, OWNER);
      const [routines, runs] = [await listRoutines(db, owner), await listRuns(db, owner, LISTED_RUNS)];
      const rows = routines.map(({ name, trigger, folder, isPaused }) => [
        name,
        isPaused ? 'paused' : trigger.kind === 'data' ? 'after new data' : `every ${trigger.every}`,
        folder ?? 'mail',
      ]);
      const lines = runs.map((run) => `${new Date(run.createTime).toISOString()}  ${runText(run)}`);
      return { json: { routines, runs }, text: [formatTable(['Routine', 'When', 'To'], rows), ...lines].join('\n') };
    }),
  );
}
