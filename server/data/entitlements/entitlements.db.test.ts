import { describe, expect, it } from 'vitest';
import { FILTER_FIELDS } from '../../../contract/trade/fields.ts';
import { DAY } from '../../../engine/runtime/clock.ts';
import { storeRecords } from '../../testing/records.ts';
import { movableClock, testServer } from '../../testing/workspace.ts';
import { createUser } from '../../accounts/auth/index.ts';

const BOUGHT = { include: { hs: ['0901'], reporter: ['BR'] }, from: '2024-01', to: '2024-06' };
const unpaid = { dataset: 'Unpaid', description: 'unpaid', product: 'unpaid', port: 'Unpaid', valueUsd: 987_654 };
const RECORDS = [
  { date: '2024-02', hs: '090111', reporter: 'BR', importer: 'Acme Ltd', valueUsd: 10 },
  { ...unpaid, date: '2024-02', hs: '120190', reporter: 'BR', importer: 'ACME LTD.', exporter: 'Unpaid Seller' },
  { ...unpaid, date: '2024-02', hs: '090111', reporter: 'CO', importer: 'ACME LTD.' },
  { ...unpaid, date: '2023-02', hs: '090111', reporter: 'BR', importer: 'Unpaid Buyer' },
  { ...unpaid, date: '2024', hs: '090111', reporter: 'BR', importer: 'Unpaid Buyer' },
];

async function setUp() {
  const clock = movableClock();
  const server = await testServer({ clock });
  const { db } = server.workspace;
  await storeRecords(server.workspace, RECORDS);
  const userId = await createUser(db, 0, { username: 'buyer', email: null, roles: [] });
  await createUser(db, 0, { username: 'newcomer', email: null, roles: [] });
  const entitlement = {
    user_id: userId,
    filter: JSON.stringify(BOUGHT),
    valid_from: 0,
    valid_until: clock.now() + DAY,
  };
  await db.insertInto('entitlements').values(entitlement).execute();
  return { server, clock, buyer: await server.as('buyer') };
}

async function everythingSeenBy(client) {
  const measures = ['priceSpread', 'label', 'partners', 'companies'];
  const answers = await Promise.all([
    client.call('holdings'),
    client.call('selection'),
    client.call('records'),
    client.call('products'),
    ...['hs', 'exporter', 'port', 'dataset', 'month'].map((field) =>
      client.call('query', { by: [field], measures, compare: 'previousYear' }),
    ),
    client.call('query', { by: ['importer'], filter: { exclude: { reporter: ['BR'] } } }),
    client.call('query', { by: ['importer'] }),
    ...FILTER_FIELDS.flatMap((field) => ['', 'unp'].map((text) => client.call('suggest', { text, fields: [field] }))),
  ]);
  return JSON.stringify(answers);
}

describe('a buyer', () => {
  it('finds no trace of an unpaid record in any call', async () => {
    const { server, buyer } = await setUp();
    expect(await everythingSeenBy(server.owner)).toMatch(/unpaid/i);
    const seen = await everythingSeenBy(buyer);
    expect(seen).toContain('Acme Ltd');
    expect(seen).not.toMatch(/unpaid|987654|120190|"CO"/i);
  });

  it('exports only what was bought, and nobody else can fetch the file', async () => {
    const { server, buyer } = await setUp();
    const { id } = await buyer.call('startExport', { request: { kind: 'records', format: 'csv' }, fileName: 'mine' });
    await expect.poll(async () => (await buyer.call('job', { id })).status, { timeout: 60_000 }).toBe('done');
    const text = await (await buyer.send('exportFile', { id })).text();
    expect(text.trim().split('\n')).toHaveLength(2);
    expect(text).not.toMatch(/unpaid/i);
    expect((await (await server.as('newcomer')).send('exportFile', { id })).status).toBe(404);
  });

  it('sees nothing once the purchase has run out', async () => {
    const { server, clock } = await setUp();
    clock.advance(2 * DAY);
    const buyer = await server.as('buyer');
    expect((await buyer.call('holdings')).records).toBe(0);
    const request = { kind: 'records', format: 'csv' };
    await expect(buyer.call('startExport', { request, fileName: 'x' })).rejects.toThrow('nothingHeld');
  });
});
