import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ownerOf } from '../../../cli/folder.ts';
import { fieldsIn } from '../../../engine/fields/testing/own-fields.ts';
import { importer, lines } from '../../../engine/import/testing/importing.ts';
import { addMerges } from '../../../engine/names/index.ts';
import { saveRates } from '../../data/rates/index.ts';
import { temporaryDir } from '../../testing/workspace.ts';
import { answerStatement, writeStatement } from './index.ts';

async function workspaceWithRecords() {
  const { workspace, run } = await importer({ dataDir: join(temporaryDir(), "o'x 数据 [1]") });
  await run(
    lines(
      'Date,Flow,Importer,Description,Value EUR,Duty,Broker',
      '2024-01-05,Import,Acme Ltd,Box (6 PCS),50,5,=1+1',
      '2024-01-06,Import,Acme Limited,Pan (4 PCS),100,10,Bo',
    ),
  );
  await saveRates(workspace, null, [{ currency: 'EUR', month: '2024-01', unitsPerUsd: 0.5 }]);
  await addMerges(workspace, 'company', [{ relation: 'same', target: 'Acme Ltd', names: ['Acme Limited'] }]);
  const { add } = await fieldsIn(workspace);
  await add('pieces', 'NUMBER(REGEXEXTRACT([description], "(\\d+) PCS"))');
  await add('manager', { kind: 'lookup', on: 'importer', rows: [['acme ltd', "O'Neil"]] });
  const caller = await ownerOf(workspace);
  const asked = (text, more) => ({ caller, text, onRunaway: (reason) => expect.unreachable(reason.message), ...more });
  return { workspace, asked, ask: (text, more) => answerStatement(workspace, asked(text, more), 3) };
}

it('sees the records with rates, merges and all fields applied, and exports them', async () => {
  const { workspace, asked, ask } = await workspaceWithRecords();
  const text = `-- Totals
    SELECT importer, manager, min(date) AS first, count(*), sum(valueUsd), sum(pieces), sum(duty), sum("Duty (file)") FROM records GROUP BY ALL;`;
  expect((await ask(text)).rows).toEqual([['Acme Ltd', "O'Neil", '2024-01-05', 2, 300, 10, 30, 15]]);
  expect(await ask('FROM range(9)')).toEqual({ columns: ['range'], rows: [[0], [1], [2]], isCut: true });

  expect((await ask('SELECT 1.5, 12345678901234567890.5, [2::BIGINT], INTERVAL 3 DAY')).rows).toEqual([
    [1.5, '12345678901234567890.5', [2], '3 days'],
  ]);

  const path = join(temporaryDir(), 'out.csv');
  expect(
    await writeStatement(workspace, asked('SELECT Broker, pieces AS n, 1 / 0 AS N FROM records ORDER BY 2 DESC;'), {
      format: 'csv',
      path,
    }),
  ).toBe(2);
  expect(readFileSync(path, 'utf8')).toBe(`\uFEFF"Broker","n","N"\r\n"'=1+1",6,\r\n"Bo",4,\r\n`);
});

it('changes nothing, reaches no other file, and stops when told or late', async () => {
  const { workspace, ask } = await workspaceWithRecords();
  const [other, written] = ['other.csv', 'written.csv'].map((name) => join(temporaryDir(), name));
  writeFileSync(other, 'a\n1\n');
  const refusals = {
    'DROP VIEW records': 'statementNotOneQuery',
    'SELECT 1; SELECT 2': 'statementNotOneQuery',
    'SET enable_external_access = true': 'statementNotOneQuery',
    [`COPY records TO '${written}'`]: 'statementNotOneQuery',
    [`FROM read_text('${other}')`]: 'statementReachesOut',
    [`FROM '${other}'`]: 'statementFailed',
    'SELECT nope FROM records': 'statementFailed',
    'PIVOT records ON year USING sum(valueUsd)': 'statementPivotOpen',
    'SELEC 1': 'statementFailed',
  };
  for (const [text, code] of Object.entries(refusals)) await expect(ask(text), text).rejects.toMatchObject({ code });
  expect(existsSync(written)).toBe(false);
  const buyer = { ...(await ownerOf(workspace)), permissions: [] };
  await expect(ask('SELECT 1', { caller: buyer })).rejects.toMatchObject({ code: 'statementNeedsAllRecords' });

  const endless = 'SELECT sum(hash(range)) FROM range(1000000000000000)';
  await expect(ask(endless, { seconds: 1 })).rejects.toMatchObject({ code: 'statementTooSlow' });
  const stop = new AbortController();
  setTimeout(() => stop.abort(), 500);
  await expect(ask(endless, { signal: stop.signal })).rejects.toThrow(/cancel|abort/i);
});
