import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { judge, type Judgement } from '../engine/import/testing/publishers/judge.ts';
import { publish } from '../engine/import/testing/publishers/publish.ts';
import { openWorkspace } from '../server/storage/open-workspace.ts';
import { scaled } from './options.ts';
import { atLeast, atMost, note, type Row } from './row.ts';

const FILES = scaled(1000);
const LEAST_RIGHT_UNASKED = 0.55;

/** Imports known trade, written in random publishers' manners, and compares each result with the truth. */
export async function publisherRows(): Promise<Row[]> {
  const dir = await mkdtemp(join(tmpdir(), 'portolan-bench-'));
  const workspace = await openWorkspace({ dataDir: join(dir, 'workspace') });
  try {
    const seeds: Record<Judgement['verdict'], number[]> = { right: [], asked: [], wrong: [] };
    for (let seed = 1; seed <= FILES; seed++) {
      const { verdict, reasons } = await judge(workspace, dir, publish(seed));
      seeds[verdict].push(seed);
      if (verdict === 'wrong') note(`Seed ${seed} is wrong: ${reasons.join('; ')}`);
      if (seed % 100 === 0) note(`${seed} of ${FILES} files`);
    }
    const { right, asked, wrong } = seeds;
    const count = ({ length }: number[]): string => `${length} of ${FILES} files`;
    const which = wrong.length > 0 ? `: seeds ${wrong.join(', ')}` : '';
    return [
      atLeast('Generated files: share right unasked', right.length / FILES, LEAST_RIGHT_UNASKED, count(right)),
      atMost('Generated files: share asked about', asked.length / FILES, 1 - LEAST_RIGHT_UNASKED, count(asked)),
      atMost('Generated files: share wrong', wrong.length / FILES, 0, count(wrong) + which),
    ];
  } finally {
    await workspace.close();
    await rm(dir, { recursive: true, force: true });
  }
}
