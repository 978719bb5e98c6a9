import { sql } from 'kysely';
import { expect, it } from 'vitest';
import { calls } from '../contract/calls.ts';
import { permits } from '../contract/core/call.ts';
import { PERSONAL_DATA } from './db/index.ts';
import { outcome, uploadTo } from './testing/accounts.ts';
import { exampleInput } from './testing/example-input.ts';
import { named, officeServer } from './testing/office.ts';
import { order } from './testing/shop.ts';

/** Stands in everything that the victim owns, and so in no answer to anyone else. */
const CANARY = 'canary';
/** These end the walker's session, so each gets a session of its own. */
const ENDS_SESSION = ['logout', 'ssoLogout'];

/** A user with one of everything. Being the first, each of their rows has the id 1. */
async function seedVictim(server) {
  const { admin, url } = server;
  const victim = await server.user(CANARY);
  const { enterpriseId } = await admin.call('enterpriseAdd', { ...named(CANARY), seats: 2 });
  await admin.call('enterpriseAddMember', { enterpriseId, userId: victim.userId });
  await admin.call('noticeSend', {
    userId: victim.userId,
    titleEn: CANARY,
    titleZh: CANARY,
    contentEn: CANARY,
    contentZh: CANARY,
  });
  await victim.call('sendLeaveMsg', {
    fullName: CANARY,
    email: 'canary@sample.example',
    content: CANARY,
    agreed: true,
  });
  const file = (await uploadTo(`${url}/api/file/feedback`, victim, CANARY, CANARY)).data.id;
  await victim.call('addFeedback', { type: 'other', description: CANARY, attachments: [file] });
  await victim.call('saveExportTemplate', { name: 'walked', columns: ['date'], language: 'en', summaries: [] });
  await victim.call('createApiToken', { name: CANARY });
  const job = await server.workspace.jobs.enqueue({
    kind: 'unhandled',
    title: CANARY,
    userId: victim.userId,
    input: {},
  });
  await victim.call('addToCart', { items: [{ item: { kind: 'downloads' }, copy: 7 }] });
  const { orderNo } = await order(victim, [{ item: { kind: 'downloads' } }]);
  const [token] = await victim.call('myTokens');
  const idSets = [
    { number: 1, uuid: file, text: token.id },
    { number: victim.userId, uuid: job.id, text: 'walked' },
    { number: 2, uuid: file, text: orderNo },
  ];
  return { victim, idSets };
}

async function belongingsOf({ workspace: { db } }, userId) {
  const rows = { account: await db.selectFrom('users').selectAll().where('id', '=', userId).execute() };
  for (const table of Object.keys(PERSONAL_DATA).filter((name) => name !== 'events')) {
    rows[table] = (await sql`select * from ${sql.table(table)} where user_id = ${userId}`.execute(db)).rows;
  }
  return rows;
}

async function answerTo(client, name, input) {
  const response = await client.send(name, input, {}, { redirect: 'manual' });
  if (response.headers.get('content-type')?.includes('event-stream'))
    return { code: 200, text: String(await response.body.cancel()) };
  const text = await response.text();
  return { code: Number(/^\{"code":(\d+)/.exec(text)?.[1] ?? 200), text };
}

/** Makes every call of the contract, and gives all that went against its declared access. */
async function walk(server, who, idSets) {
  const faults = [];
  const info = who.token ? await who.call('getInfo') : undefined;
  for (const [name, call] of Object.entries(calls)) {
    const needsPermission = call.access.includes(':');
    const isAllowed =
      call.access === 'public' || (info && (!needsPermission || permits(info.permissions, call.access)));
    // Staff may read and change what their permission covers, so an empty input only tries the gate.
    const isStaffCall = needsPermission && isAllowed;
    const inputs = isStaffCall ? [{}] : idSets.map((ids) => exampleInput(call, ids));
    for (const input of needsPermission ? inputs.slice(0, 1) : inputs) {
      const client = info && ENDS_SESSION.includes(name) ? await server.as(info.user.userName) : who;
      const { code, text } = await answerTo(client, name, input);
      const refusal = info ? 403 : 401;
      if (!isAllowed && code !== refusal) faults.push(`${name} answered ${code}, not ${refusal}`);
      if (isAllowed && info && (code === 401 || code === 403)) faults.push(`${name} was refused`);
      if (
        !isStaffCall &&
        text.includes(CANARY) &&
        !(name === 'feedbackFile' && permits(info.permissions, 'service:feedback:list'))
      ) {
        faults.push(`${name} showed the victim's data`);
      }
      if (text.includes('apiMsg.serverError')) faults.push(`${name} failed: ${server.logged.at(-1)}`);
    }
  }
  if (info) expect((await who.call('getInfo')).permissions).toEqual(info.permissions);
  return faults;
}

it('has a valid input for every call that needs no permission, so that the walk reaches its handler', () => {
  const ids = { number: 1, uuid: crypto.randomUUID(), text: 'walked' };
  const open = Object.entries(calls).filter(([, { access }]) => !access.includes(':'));
  const refused = open.filter(([, call]) => !call.input.safeParse(exampleInput(call, ids)).success);
  // One of its optional fields is needed, and it finds its account by a code that was sent, never by an id.
  expect(refused.map(([name]) => name)).toEqual(['resetPassword']);
});

it("lets nobody read or change what is another's, by any call", async () => {
  const server = await officeServer();
  const { admin, user } = server;
  const { victim, idSets } = await seedVictim(server);
  const rival = await user('rival');
  const { enterpriseId } = await admin.call('enterpriseAdd', { ...named('Rival'), seats: 1 });
  await admin.call('enterpriseAddMember', { enterpriseId, userId: rival.userId });
  const walkers = { visitor: server.visitor, user: await user('plain'), rival };
  const { rows: roles } = await admin.call('roleList');
  for (const { roleKey } of roles) walkers[roleKey] = await user(`staff-${roleKey}`, roleKey);
  expect(Object.keys(walkers)).toEqual(expect.arrayContaining(['admin', 'editor', 'finance', 'owner', 'sales']));

  const before = await belongingsOf(server, victim.userId);
  for (const [name, who] of Object.entries(walkers)) {
    expect(await walk(server, who, idSets), name).toEqual([]);
    expect(await belongingsOf(server, victim.userId), name).toEqual(before);
  }
  // The same walk finds the victim's data where it may be seen, so it is able to fail.
  expect(await walk(server, victim, idSets)).toEqual(
    expect.arrayContaining([
      "job showed the victim's data",
      "order showed the victim's data",
      "feedbackFile showed the victim's data",
    ]),
  );
  expect(outcome(await victim.envelope('roleList'))).toBe('forbidden');
}, 300_000);
