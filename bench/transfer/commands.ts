import { join } from 'node:path';
import { recordsFile } from '../cache.ts';
import { isWanted, scaled } from '../options.ts';
import { atMost, type Row } from '../row.ts';
import { megabytes, size } from '../timing.ts';
import { runCommand, temporaryFolder, timeRow, type Run } from './runs.ts';
import { expectSame, totalsOfFile } from './totals.ts';
import { totalsOfWorkbook } from './workbook-totals.ts';

const MEMORY = 1.5e9;
/** Of the standard template. */
const VALUE_COLUMN = 'U';

async function roundTrip(count: number): Promise<Record<'import' | 'export', Run>> {
  await using folder = await temporaryFolder();
  const [dataDir, workbook] = [join(folder.path, 'data'), join(folder.path, 'records.xlsx')];
  const source = await recordsFile(count, 'csv');
  const runs = {
    import: await runCommand(dataDir, 'import', source),
    export: await runCommand(dataDir, 'export', workbook),
  };
  expectSame(await totalsOfWorkbook(workbook, VALUE_COLUMN), await totalsOfFile(source));
  return runs;
}

export async function commandRows(): Promise<Row[]> {
  const [few, many] = [scaled(200_000), scaled(2_000_000)];
  const nameOf = (command: string): string => `Command line: ${command} of ${size(many)} records`;
  if (!isWanted(nameOf('import')) && !isWanted(nameOf('export'))) return [];
  const [small, large] = [await roundTrip(few), await roundTrip(many)];
  return (['import', 'export'] as const).flatMap((command) => {
    const { peak } = large[command];
    return [
      timeRow(`${nameOf(command)}, against ${size(few)}: time`, 11, large[command], small[command]),
      atMost(`${nameOf(command)}: peak memory, against 1.5 GB`, peak / MEMORY, 1, megabytes(peak)),
    ];
  });
}
