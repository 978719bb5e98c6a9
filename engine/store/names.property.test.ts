import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { storeRecords } from '../../server/testing/records.ts';
import { testWorkspace } from '../../server/testing/workspace.ts';
import { EVERYTHING, Reader } from '../query/index.ts';
import { BUILT_IN_PLACEHOLDERS, nameKey } from './names.ts';
import { heldRecords } from '../query/index.ts';
import { sql } from '../sql/index.ts';

it('stores the key that `nameKey` gives, whether SQL or JavaScript made it', async () => {
  const ascii = fc.string({ unit: 'binary-ascii', minLength: 1 }).filter((name) => !name.includes('\0'));
  const name = fc.oneof(ascii, fc.string({ unit: 'grapheme', minLength: 1 }));
  const names = [
    ...(await fc.sample(name, { seed: 20_261_229, numRuns: 1000 })),
    ...BUILT_IN_PLACEHOLDERS.flatMap((placeholder) => [placeholder, `${placeholder.toUpperCase()}.`]),
    ...['Straße', 'İZMİR', 'ＡＣＭＥ', 'Acme'],
  ];
  const workspace = await testWorkspace();
  await storeRecords(
    workspace,
    names.map((importer) => ({ date: '2024-01-05', importer })),
  );
  const reader = new Reader(workspace.engine, await workspace.store.snapshot(), EVERYTHING);
  const stored = await reader.rows(sql`SELECT importer_key AS key FROM ${heldRecords(reader)} ORDER BY id`);
  expect(stored.map(({ key }) => key)).toEqual(names.map(nameKey));
});
