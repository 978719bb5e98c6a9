import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { textLiteral } from '../../engine/duckdb/index.ts';
import { recordsFile } from '../cache.ts';
import { isWanted, scaled } from '../options.ts';
import { generatedRecordsSql, withDuck } from '../records.ts';
import type { Row } from '../row.ts';
import { size } from '../timing.ts';
import { onNewServer, runCommand, temporaryFolder, timeRow } from './runs.ts';
import { expectSame, totalsOfFile } from './totals.ts';

/** The user sees a first preview, takes two columns out one after the other, and chooses to replace what was stored before. Each step has its preview. */
export async function wizardRows(): Promise<Row[]> {
  const count = scaled(1_000_000);
  const name = `The wizard on ${size(count)} CSV rows, with two corrections and an overlap, against the command line`;
  if (!isWanted(name)) return [];
  const path = await recordsFile(count, 'csv');
  await using folder = await temporaryFolder();
  const within = (entry: string): string => join(folder.path, entry);
  const firstTenth = generatedRecordsSql(count, [0, Math.round(count / 10)]);
  await withDuck((duck) => duck.run(`COPY (${firstTenth}) TO ${textLiteral(within('records.csv'))}`));
  await runCommand(within('wizard'), 'import', within('records.csv'));
  await cp(within('wizard'), within('command'), { recursive: true });

  const [once, twice] = [
    { options: { map: { tradeMode: null } } },
    { options: { map: { tradeMode: null, incoterm: null } } },
  ];
  const answered = { ...twice, overlap: 'replace' } as const;
  const ours = await onNewServer(
    within('wizard'),
    (session) => session.import(path, answered, [{}, once, twice, answered]),
    async (session) => expectSame(await session.totals(), await totalsOfFile(path)),
  );
  const options = ['--map', 'tradeMode=', '--map', 'incoterm=', '--overlap', 'replace'];
  return [timeRow(name, 1.3, ours, await runCommand(within('command'), 'import', path, ...options))];
}
