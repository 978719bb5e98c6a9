import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { CHECKSUM_HEADER } from '../../../contract/analysis/exports/index.ts';
import { storeRecords } from '../../testing/records.ts';
import { testServer } from '../../testing/workspace.ts';

async function serverWithRecords() {
  const server = await testServer();
  await storeRecords(server.workspace, [
    { date: '2024-01-05', reporter: 'PE', importer: 'Wanted', valueUsd: 1 },
    { date: '2023-01-05', reporter: 'PE', importer: 'Earlier', valueUsd: 2 },
  ]);
  return server;
}

const bytesOf = async (response) => Buffer.from(await response.arrayBuffer());

it('serves a finished export with its checksum, in ranges, under a safe name', async () => {
  const { owner } = await serverWithRecords();
  const fileName = '大豆 "a"\r\nSet-Cookie: b';
  const { id } = await owner.call('startExport', { request: { kind: 'records', format: 'xlsx' }, fileName });
  await expect.poll(async () => (await owner.call('job', { id })).status, { timeout: 60_000 }).toBe('done');

  const whole = await owner.send('exportFile', { id });
  const bytes = await bytesOf(whole);
  expect(whole.headers.get(CHECKSUM_HEADER)).toBe(createHash('sha256').update(bytes).digest('hex'));
  expect(whole.headers.get('content-disposition')).toContain(encodeURIComponent('大豆'));
  expect(whole.headers.get('set-cookie')).toBeNull();

  const rest = await owner.send('exportFile', { id }, { range: 'bytes=100-', 'if-range': whole.headers.get('etag') });
  expect(rest.status).toBe(206);
  expect(await bytesOf(rest)).toEqual(bytes.subarray(100));

  const statusOf = async (headers) => {
    const response = await owner.send('exportFile', { id }, headers);
    return [response.status, (await bytesOf(response)).length];
  };
  expect(await statusOf({ range: 'bytes=-10' })).toEqual([206, 10]);
  expect(await statusOf({ range: `bytes=${bytes.length}-` })).toEqual([416, 0]);
  for (const ignored of [{ range: 'bytes=0-1,5-6' }, { range: 'rows=0-1' }, { range: 'bytes=9-', 'if-range': '"old"' }])
    expect(await statusOf(ignored)).toEqual([200, bytes.length]);
});

it('answers the form download with a file, or with an envelope', async () => {
  const { url, owner } = await serverWithRecords();
  const download = (template) =>
    fetch(`${url}/api/business/export/download`, {
      method: 'POST',
      headers: { authorization: `Bearer ${owner.token}` },
      body: new URLSearchParams({ ieType: 'import', year: '2024', country: 'PE', template, format: 'csv' }),
    });
  const text = await (await download('standard')).text();
  expect(text).toContain('Wanted');
  expect(text).not.toContain('Earlier');
  expect(await (await download('unknown')).json()).toMatchObject({ code: 500, msg: 'apiMsg.templateNotFound' });
});

it("keeps, replaces and deletes a user's template", async () => {
  const { owner } = await testServer();
  const own = async () => (await owner.call('exportTemplates')).filter(({ builtIn }) => !builtIn);
  const template = { name: '我的', columns: ['date'], language: 'zh', summaries: [] };
  await owner.call('saveExportTemplate', template);
  await owner.call('saveExportTemplate', { ...template, columns: ['hs', 'date'] });
  expect(await own()).toEqual([{ ...template, columns: ['hs', 'date'], builtIn: false }]);
  await owner.call('deleteExportTemplate', { name: '我的' });
  expect(await own()).toEqual([]);
});
