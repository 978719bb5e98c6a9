import { expect, it } from 'vitest';
import { messageText } from '../../contract/catalogue.ts';
import { periodsAndDoubts } from '../../server/db/migrations/015-periods-and-doubts.ts';
import { readerOf } from '../../server/testing/records.ts';
import { describeSelection } from '../query/index.ts';
import { holding, lines } from './testing/importing.ts';

const file = (...rows) =>
  lines('date,flow,reporter,partner,valueUsd,weightKg', ...rows.map((row) => row.replace(',', ',import,PE,')));
const FILES = {
  'clean.csv': file('2024-01-31,CL,10,1', '2024-01-30,CL,,'),
  'secret.csv': file('2024-02-28,CL,20,2', '2024-02-27,CL,ask Bob,3', 'soon,CL,40,4', '2024-02-26,CL,50,5'),
};
const set = { dataset: 'Soy' };
const DOUBTS = ['doubtTextAmounts', 'doubtRejectedRows'];

it('tells of a file’s doubts beside its records only, and names it only to those who may see files', async () => {
  const { workspace } = await holding(FILES, { set });
  const notes = async (filter, { held, showFiles } = {}) =>
    (await describeSelection(await readerOf(workspace, held && { all: false, held }), filter, { showFiles })).notes;

  expect(await notes({}, { showFiles: true })).toEqual(
    DOUBTS.map((code) => ({ code, params: { sources: '"Soy" (secret.csv)' } })),
  );
  expect(await notes({ to: '2024-01' })).toEqual([]);
  const partYear = { code: 'partYearsHeld', params: { years: '2024' } };
  expect(await notes({}, { held: [{ to: '2024-01' }] })).toEqual([partYear]);
  const told = await notes({}, { held: [{ from: '2024-02' }] });
  expect(told.pop()).toEqual(partYear);
  expect(told.map(({ code }) => code)).toEqual(DOUBTS);
  expect(told.map((note) => messageText(note)).join()).not.toMatch(/secret|Bob|\d/);
});

it('gives the files of an older workspace the doubts of their stored reports', async () => {
  const { db } = (await holding(FILES, { set })).workspace;
  await db.schema.alterTable('trade_files').dropColumn('doubts').execute();
  await periodsAndDoubts({ db });
  const files = await db.selectFrom('trade_files').select(['name', 'doubts']).orderBy('name').execute();
  expect(files.map(({ doubts }) => JSON.parse(doubts))).toEqual([['doubtRejectedRows'], DOUBTS]);
});
