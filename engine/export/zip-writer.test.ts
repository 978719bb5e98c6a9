import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { temporaryDir } from '../../server/testing/workspace.ts';
import { openZip } from '../import/read/zip.ts';
import { ZipWriter } from './zip-writer.ts';

// The room before the second archive is a hole in the file, which takes no space.
it.each([0, 2 ** 32 - 100])('writes an archive at byte %i that another library reads', async (start) => {
  const path = join(temporaryDir(), 'out.zip');
  const contents = { 'a.xml': ['one', '二', 'x'.repeat(70_000), 'four'], empty: [], '大豆/b.xml': ['last'] };
  {
    await using file = await open(path, 'w');
    const writer = new ZipWriter(file, start);
    for (const [name, blocks] of Object.entries(contents))
      await writer.add(
        name,
        blocks.map((block) => Buffer.from(block)),
      );
    await writer.finish();
  }
  const zip = await openZip({ name: 'out.zip', path });
  const read = await Promise.all(zip.entries.map(async (entry) => [entry.name, await text(entry.read())]));
  zip.close();
  expect(read).toEqual(Object.entries(contents).map(([name, blocks]) => [name, blocks.join('')]));
});
