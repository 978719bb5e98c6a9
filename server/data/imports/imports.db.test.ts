import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { calls } from '../../../contract/calls.ts';
import { toHttpRequest } from '../../../contract/core/request.ts';
import { DAY } from '../../../engine/runtime/clock.ts';
import { movableClock, testServer, testWorkspace } from '../../testing/workspace.ts';
import { importer, lines } from '../../../engine/import/testing/importing.ts';
import { createUser } from '../../accounts/auth/index.ts';
import { fillSample } from '../../sample/index.ts';
import { Uploads } from './uploads.ts';

const FILE = lines(
  'date,flow,reporter,partner,value,currency',
  '2024-01,import,CN,Peru,700,CNY',
  '2024-01,import,CN,World,700,CNY',
  '=soon,import,CN,Peru,5,CNY',
  '2024-03,import,CN,Chile,50,USD',
);

async function session() {
  const server = await testServer();
  const { owner } = server;
  async function slice(id, offset, text) {
    const body = new FormData();
    body.set('file', new Blob([text]));
    const { url } = toHttpRequest(calls.uploadSlice, { id, offset });
    return (
      await fetch(server.url + url, { method: 'POST', body, headers: { authorization: `Bearer ${owner.token}` } })
    ).json();
  }
  async function upload(text, name = 'trade.csv') {
    const { id } = await owner.call('beginUpload', { name, size: Buffer.byteLength(text) });
    await slice(id, 0, text);
    return id;
  }
  async function finish(name, input) {
    const { id } = await owner.call(name, input);
    await expect
      .poll(async () => (await owner.call('job', { id })).status, { timeout: 60_000 })
      .not.toMatch(/queued|running/);
    return owner.call('job', { id });
  }
  const importText = async (text, more) =>
    (await finish('startImport', { uploads: [await upload(text)], ...more })).result;
  return { server, call: owner.call, owner, slice, upload, finish, importText };
}

it('takes a file in slices, previews it, imports it, and accounts for every row', async () => {
  const { call, owner, slice, finish } = await session();
  const { id } = await call('beginUpload', { name: 'trade.csv', size: FILE.length });
  await slice(id, 0, FILE.slice(0, 40));
  await expect(call('previewImport', { uploads: [id] })).rejects.toThrow(/uploadIncomplete/);
  expect((await slice(id, 50, 'gap')).msg).toMatch(/uploadIncomplete/);
  expect((await slice(id, 40, FILE)).msg).toMatch(/lengthExceeded/);
  expect((await slice(id, 30, FILE.slice(30))).data.received).toBe(FILE.length);

  const counts = { read: 4, imported: 2, totalsRows: 1, rejected: 1 };
  const summary = { records: 2, valueUsd: 50, unconverted: { CNY: 700 }, from: '2024-01', to: '2024-03' };
  const { result: preview } = await finish('previewImport', { uploads: [id] });
  expect(preview).toMatchObject({
    importId: null,
    ready: true,
    summary,
    files: [{ counts, dataset: { name: 'trade', isNew: true } }],
  });
  expect(await call('imports')).toEqual([]);

  const overrides = { [preview.files[0].key]: { set: { dataset: 'Andes' } } };
  expect(await finish('startImport', { uploads: [id], overrides })).toMatchObject({
    status: 'done',
    result: { importId: 1 },
  });
  expect(await call('imports')).toMatchObject([
    { id: 1, user: 'owner', files: ['trade.csv'], datasets: ['Andes'], ...counts },
  ]);
  expect(await call('importReport', { id: 1 })).toMatchObject({ summary });
  expect(await call('importDatasets')).toEqual([{ name: 'Andes', files: 1, from: '2024-01', to: '2024-03' }]);
  expect(await call('setAsideRows', { id: 1, offset: 1 })).toMatchObject({
    total: 2,
    rows: [
      {
        line: 4,
        kind: 'rejected',
        reason: { code: 'rowWithoutDate' },
        cells: ['=soon', 'import', 'CN', 'Peru', '5', 'CNY'],
      },
    ],
  });
  const csv = await (await owner.send('setAsideFile', { id: 1, kind: 'rejected' })).text();
  expect(csv.split('\r\n').slice(1)).toEqual([
    `"trade.csv","4","No usable date: ""=soon"".","'=soon","import","CN","Peru","5","CNY"`,
    '',
  ]);
});

it('fails the job of a file that cannot be read', async () => {
  const { upload, finish } = await session();
  expect(await finish('previewImport', { uploads: [await upload('')] })).toMatchObject({
    status: 'failed',
    error: { code: 'fileEmpty' },
  });
});

it('shows gaps in coverage until the user says that they are covered', async () => {
  const { call, importText } = await session();
  await importText(FILE);
  expect(await call('importCoverage', { by: 'partner' })).toEqual({
    months: ['2024-01', '2024-02', '2024-03'],
    rows: [
      { country: 'CL', records: [0, null, 1], years: {} },
      { country: 'PE', records: [1, null, 0], years: {} },
    ],
  });
  for (const covers of [
    { from: '2024-02', to: '2024-04' },
    { from: '2023-01', to: '2024-02' },
  ])
    await expect(call('setImportCovers', { id: 1, covers })).rejects.toThrow(
      /coversLeavesOutRecords.*2024-01.*2024-03/,
    );
  await call('setImportCovers', { id: 1, covers: { from: '2024-01', to: '2024-04' } });
  expect((await call('importCoverage')).rows).toMatchObject([{ country: 'CN', records: [1, 0, 1, 0] }]);
});

it('undoes an import only together with those that rely on it', async () => {
  const { call, importText } = await session();
  await importText(FILE);
  await importText(FILE);
  await expect(call('undoImport', { id: 1 })).rejects.toThrow(/undoHasDependents/);
  expect(await call('undoImport', { id: 1, withDependents: true })).toEqual({ undone: [1, 2] });
  expect(await call('importDatasets')).toEqual([]);
});

it('starts one import, however often its request is sent', async () => {
  const { call, upload, finish } = await session();
  const request = { uploads: [await upload(FILE)], jobId: crypto.randomUUID() };
  const [first, second] = await Promise.all([finish('startImport', request), finish('startImport', request)]);
  expect(first).toMatchObject({ id: request.jobId, result: { importId: 1 } });
  expect([second, await call('startImport', request)]).toEqual([first, first]);
  expect(await call('imports')).toHaveLength(1);
});

describe('rates', () => {
  it('convert the records that are already in, typed or loaded', async () => {
    const { call, importText, upload } = await session();
    const valueUsd = async () => (await call('query', {})).total.valueUsd;
    await importText(FILE);
    expect((await call('rates')).missing).toEqual([{ currency: 'CNY', period: '2024-01', records: 1 }]);
    await call('saveRates', { rates: [{ currency: 'CNY', month: '2024-01', unitsPerUsd: 10 }] });
    expect(await valueUsd()).toBe(120);

    const byCountry = lines(
      'Date,Country,Exchange rate',
      '2024-01-02,China,6',
      '2024-01-03,China,8',
      '2024-01-02,Atlantis,2',
    );
    expect(await call('loadRates', { upload: await upload(byCountry) })).toMatchObject({
      rates: 1,
      currencies: ['CNY'],
      warnings: [{ code: 'rateNamesUnknown' }],
    });
    expect(await valueUsd()).toBe(150);
    await call('loadRates', { upload: await upload(lines('Month;CNY;EUR', '2024-01;3,5;0,92')) });
    expect(await valueUsd()).toBe(250);
    await expect(call('loadRates', { upload: await upload(lines('a,b', 'c,d')) })).rejects.toThrow(/notARateTable/);

    await call('deleteRates', { currency: 'CNY' });
    expect(await valueUsd()).toBe(50);
    expect((await call('rates')).rates).toEqual([{ currency: 'EUR', month: '2024-01', unitsPerUsd: 0.92 }]);
  });

  it('show what they change, ask when that is implausible, and can be undone in any order', async () => {
    const { call, importText, upload } = await session();
    const valueUsd = async () => (await call('query', {})).total.valueUsd;
    const typed = (unitsPerUsd, month = '2024-01') => ({ rates: [{ currency: 'CNY', month, unitsPerUsd }] });
    await importText(FILE);
    const first = await call('saveRates', typed(7));
    expect(first.effect).toEqual({ records: 1, beforeUsd: null, afterUsd: 100 });

    const inverted = { upload: await upload(lines('Month,Currency,Rate', '2024-01,CNY,0.125', '2024-02,CNY,0.125')) };
    await expect(call('loadRates', inverted)).rejects.toThrow(/ratesImplausible.*CNY/);
    await expect(call('saveRates', typed(70, '2024-06'))).rejects.toThrow(/ratesImplausible/);
    expect(await call('loadRates', { ...inverted, dryRun: true })).toMatchObject({
      loadId: null,
      changes: [{ currency: 'CNY', added: 1, replaced: 1, largest: { month: '2024-01', before: 7, after: 0.125 } }],
      effect: { records: 1, beforeUsd: 100, afterUsd: 5600 },
      doubts: [{ isInverted: true, message: { code: 'rateInverted' } }],
    });
    expect(await valueUsd()).toBe(150);

    const kept = await call('loadRates', { ...inverted, implausible: 'keep' });
    expect(await valueUsd()).toBe(5650);
    const turned = await call('loadRates', { ...inverted, implausible: 'invert' });
    expect(await valueUsd()).toBe(137.5);
    await call('undoRates', { id: kept.loadId });
    expect(await valueUsd()).toBe(137.5);
    await call('undoRates', { id: turned.loadId });
    await expect(call('undoRates', { id: turned.loadId })).rejects.toThrow(/rateLoadGone/);
    await call('deleteRates', { currency: 'CNY' });
    await call('undoRates', { id: (await call('rates')).loads[0].id });
    expect((await call('rates')).rates).toEqual(typed(7).rates);
  });
});

it('refuses other users, a file past the limit, and the sample workspace', async () => {
  const { server, call } = await session();
  await expect(call('beginUpload', { name: 'huge.csv', size: 2 ** 40 })).rejects.toThrow(/fileTooLarge/);
  await fillSample(server.workspace, { rows: 10 });
  await expect(call('beginUpload', { name: 'trade.csv', size: 1 })).rejects.toThrow(/sampleIsSeparate/);
  expect(await call('imports')).toMatchObject([{ user: null, imported: 10, datasets: ['Fictional sample'] }]);
  const buyer = await server.as('buyer');
  for (const name of ['imports', 'beginUpload', 'saveRates']) expect((await buyer.envelope(name)).code).toBe(403);
});

it('keeps an upload for its own user, and for a day', async () => {
  const clock = movableClock();
  const workspace = await testWorkspace({ clock });
  const uploads = new Uploads(workspace);
  const userId = await createUser(workspace.db, clock.now(), { username: 'ana', email: null, roles: [] });
  const { id } = await uploads.begin(userId, '../../trade.csv', 0);
  await expect(uploads.file(userId + 1, id)).rejects.toThrow(/no longer there/);
  await uploads.deleteOld();
  expect((await uploads.file(userId, id)).path).toContain(join(workspace.dataDir, 'uploads'));
  clock.advance(2 * DAY);
  await uploads.deleteOld();
  await expect(uploads.file(userId, id)).rejects.toThrow(/no longer there/);
});

it.each(['reading', 'checking', 'comparing', 'storing'])(
  'leaves nothing behind when canceled while %s',
  async (stage) => {
    const { run, total, workspace } = await importer();
    const controller = new AbortController();
    const onProgress = (_done, now) => now === stage && controller.abort();
    await expect(run(FILE, { signal: controller.signal, onProgress })).rejects.toThrow(/abort/i);
    expect((await total()).records).toBe(0);
    expect(readdirSync(workspace.dataDir, { recursive: true }).filter((name) => /\.parquet$|file_/.test(name))).toEqual(
      [],
    );
  },
);

it('counts a file once when it is imported twice at the same time', async () => {
  const { run, total } = await importer();
  await Promise.all([run(FILE), run(FILE)]);
  expect((await total()).records).toBe(2);
});
