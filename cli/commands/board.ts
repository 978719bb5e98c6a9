import { extname, resolve } from 'node:path';
import type { Command } from 'commander';
import type { Board } from '../../contract/analysis/boards/index.ts';
import { BOARD_FORMATS } from '../../contract/analysis/exports/index.ts';
import { LOCALES } from '../../contract/core/messages.ts';
import { isOneOf } from '../../contract/trade/fields.ts';
import { defineCommand, UsageError } from '../command.ts';
import { runOnRecords, type SelectionOptions } from '../selection.ts';
import { showProgress } from '../terminal.ts';

interface BoardOptions extends SelectionOptions {
  language: string;
}

/** By its name, else by that in any letter case, else by `#` and its number. */
function boardNamed(boards: Board[], typed: string): Board {
  const tests = [
    ({ name }: Board) => name === typed,
    ({ name }: Board) => name.toLowerCase() === typed.trim().toLowerCase(),
    ({ boardId }: Board) => `#${boardId}` === typed,
  ];
  const [board, ...others] = tests.map((test) => boards.filter(test)).find(({ length }) => length > 0) ?? [];
  if (!board) {
    const known = boards.map(({ name }) => `"${name}"`).join(', ');
    throw new UsageError(
      `There is no board "${typed}". ${known ? `The boards are: ${known}.` : 'Make one in the app.'}`,
      'boardNotFound',
    );
  }
  if (others.length === 0) return board;
  const numbers = [board, ...others].map(({ boardId, tiles }) => `"#${boardId}" (tiles: ${tiles.length})`).join(', ');
  throw new UsageError(`Several boards are called "${typed}". Name one by its number: ${numbers}.`, 'boardAmbiguous');
}

export function boardCommand(): Command {
  return defineCommand('board', 'Write a board as PowerPoint slides or as a workbook')
    .argument('<name>')
    .argument('<out>', 'a .pptx or .xlsx file')
    .option('--language <en|zh>', 'the language of titles, names and notes', 'en')
    .option('--server <url>', 'a platform to ask instead of the workspace, with the token in PORTOLAN_TOKEN')
    .action((name: string, out: string, options: BoardOptions) => {
      const { language } = options;
      const format = extname(out).slice(1).toLowerCase();
      if (!isOneOf(BOARD_FORMATS, format)) throw new UsageError(`Name the file .pptx or .xlsx, not "${out}".`);
      if (!isOneOf(LOCALES, language)) throw new UsageError(`--language takes en or zh, not "${language}".`);
      const file = resolve(out);
      return runOnRecords(options, {}, async (data) => {
        const { boardId, name: board, tiles } = boardNamed(await data.boards(), name);
        await data.saveExport({ kind: 'board', format, boardId, language }, file).finally(() => showProgress(1));
        return { json: { file, board, tiles: tiles.length }, text: `Wrote the board "${board}" to ${file}` };
      });
    });
}
