import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { readerOf, storeRecords } from '../../../server/testing/records.ts';
import { testWorkspace } from '../../../server/testing/workspace.ts';
import { EVERYTHING, runQuery } from '../index.ts';
import { commonWords } from '../suggestions/keyword-suggestions.ts';

const SEED = 20_241_001;
const WORDS = ['Green', 'green', 'greenhouse', 'coffee', 'SL', 'island', '41%', '75.41%'];
const KEYWORDS = ['green', 'Coffee', 'SL', '41%', 'absent'];

const text = fc.array(fc.constantFrom(...WORDS), { maxLength: 3 }).map((words) => words.join('; ') || null);
const wordsIn = (own) => (own ?? '').toLowerCase().split('; ');
const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);

it('totals by keyword as plain code does, with and without a code in the filter', async () => {
  const record = fc.record({
    description: text,
    product: text,
    hs: fc.constantFrom('090111', '090112', '120190'),
    reporter: fc.constantFrom('CN', 'PE'),
    valueUsd: fc.integer({ min: 1, max: 999 }),
  });
  const stored = await fc.sample(record, { seed: SEED, numRuns: 300 });
  const workspace = await testWorkspace();
  await storeRecords(workspace, stored);

  const asked = [fc.subarray(KEYWORDS, { minLength: 1 }), fc.constantFrom('', '0901', '120190'), fc.boolean()];
  const property = fc.asyncProperty(...asked, async (keywords, code, isBuyer) => {
    const held = isBuyer ? { all: false, held: [{ include: { reporter: ['PE'] } }] } : EVERYTHING;
    const filter = code ? { include: { hs: [code] } } : {};
    const { rows, others } = await runQuery(await readerOf(workspace, held), { filter, by: ['description'], keywords });

    const selected = stored.filter(({ hs, reporter }) => hs.startsWith(code) && (!isBuyer || reporter === 'PE'));
    const has = (row, word) => wordsIn(row.description ?? row.product).includes(word.toLowerCase());
    const byWord = Map.groupBy(
      selected.flatMap((row) => keywords.filter((word) => has(row, word)).map((word) => ({ ...row, word }))),
      ({ word }) => word,
    );
    expect(new Map(rows.map(({ keys, figures }) => [keys[0], [figures.records, figures.valueUsd]]))).toEqual(
      new Map([...byWord].map(([word, own]) => [word, [own.length, sum(own, 'valueUsd')]])),
    );
    const wordless = selected.filter((row) => !keywords.some((word) => has(row, word)));
    expect(others.valueUsd).toBe(sum(wordless, 'valueUsd'));
  });
  await fc.assert(property, { seed: SEED, numRuns: 20 });
});

it('suggests each word with the records that have it, counting a repeated one once', async () => {
  const described = fc.record({ text: text.filter(Boolean), records: fc.integer({ min: 1, max: 9 }) });
  const property = fc.property(fc.array(described, { maxLength: 8 }), (some) => {
    const descriptions = [...some, { text: 'of', records: 1 }];
    const having = (word) => descriptions.filter((own) => wordsIn(own.text).includes(word));
    const wanted = some.flatMap((own) => wordsIn(own.text)).map((word) => [word, sum(having(word), 'records')]);
    const found = commonWords(descriptions).map(({ word, records }) => [word.toLowerCase(), records]);
    expect(new Map(found)).toEqual(new Map(wanted));
  });
  await fc.assert(property, { seed: SEED });
});

it('suggests words that always stand together as one phrase', () => {
  const texts = ['Copper sulphate powder', 'copper sulphate crystals', 'Zinc, powder', 'salt of tin'];
  const found = commonWords(texts.map((own) => ({ text: own, records: 1 })));
  expect(found.map(({ word }) => word)).toEqual(['Copper sulphate', 'powder', 'Zinc', 'crystals', 'salt', 'tin']);
});

it('suggests no count or price, however it is joined', () => {
  const texts = ['BOX 17/18 (QTY:600 PCS/USD 2.03)', 'BOTTLE 5KG QTY-40PCS USD1.5/PC'];
  const suggested = commonWords(texts.map((text) => ({ text, records: 1 })));
  expect(suggested.map(({ word }) => word)).toEqual(['BOTTLE 5KG', 'BOX 17/18']);
});
