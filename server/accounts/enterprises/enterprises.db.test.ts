import countries from 'i18n-iso-countries';
import { describe, expect, it } from 'vitest';
import { DAY, monthsLater } from '../../../engine/runtime/clock.ts';
import { outcome, tally } from '../../testing/accounts.ts';
import { named, officeServer } from '../../testing/office.ts';

it('fills no more seats than it has, even in parallel', async () => {
  const { admin, user } = await officeServer();
  const { enterpriseId } = await admin.call('enterpriseAdd', { ...named('Roasters'), seats: 2 });
  const users = [];
  for (const name of ['aa', 'bb', 'cc', 'dd', 'ee']) users.push(await user(name));
  const answers = await Promise.all(
    users.map(({ userId }) => admin.envelope('enterpriseAddMember', { enterpriseId, userId })),
  );
  expect(tally(answers)).toEqual({ ok: 2, noSeatLeft: 3 });
  expect(outcome(await admin.envelope('enterpriseEdit', { enterpriseId, seats: 1 }))).toBe('noSeatLeft');
  const member = users[answers.findIndex(({ code }) => code === 200)];
  expect(await member.call('myColleagues')).toHaveLength(2);
  expect((await admin.call('usersWithoutEnterprise')).map(({ value }) => value)).not.toContain(member.userId);
});

it("makes an enterprise's users members for as long as its membership and theirs last", async () => {
  const { admin, user, clock, as } = await officeServer();
  const [stays, leaves] = [await user('stays'), await user('leaves')];
  const { enterpriseId } = await admin.call('enterpriseAdd', { ...named('Roasters'), seats: 2 });
  await admin.call('enterpriseMemberAdd', { enterpriseId, userId: stays.userId });
  const seat = await admin.call('enterpriseMemberAdd', { enterpriseId, userId: leaves.userId });
  const type = await admin.call('memberTypeAdd', {
    ...named('Gold'),
    kind: 'institutional',
    months: 1,
    price: 0,
    downloads: 7,
  });
  expect(outcome(await admin.envelope('membershipAdd', { ...type, userId: stays.userId }))).toBe('valueRequired');
  await admin.call('membershipAdd', { ...type, enterpriseId });
  await admin.call('enterpriseMemberRemove', seat);
  expect(await stays.call('getInfo')).toMatchObject({
    roles: ['institutional_member'],
    user: { customerType: 'institutional', customerEnterpriseList: [{ enterpriseId }] },
    memberInfo: { name: { en: 'Gold' }, downloadsLeft: 7 },
  });
  expect(await leaves.call('getInfo')).toMatchObject({ roles: ['ROLE_DEFAULT'], memberInfo: null });
  clock.advance(32 * DAY);
  expect((await (await as('stays')).call('getInfo')).memberInfo).toBeNull();
});

it('counts months to the last day of a shorter one', () => {
  expect(new Date(monthsLater(Date.parse('2026-11-30T10:00Z'), 3)).toISOString()).toBe('2027-02-28T10:00:00.000Z');
});

it('lists every country once, in both languages', async () => {
  const regions = await (await officeServer()).visitor.call('regions');
  const listed = regions.flatMap((region) => region.countries);
  expect(listed.map(({ regionId }) => regionId).sort()).toEqual(Object.keys(countries.getAlpha2Codes()).sort());
  expect(listed).toContainEqual({ regionId: 'BR', name: { en: 'Brazil', zh: '巴西' } });
  expect(regions[0].name).toEqual({ en: 'Asia', zh: '亚洲' });
});

describe('a membership', () => {
  const silver = { ...named('Silver'), kind: 'individual', months: 1, price: 0, downloads: 0 };
  async function withHolder() {
    const server = await officeServer();
    const holder = await server.user('holder');
    const grant = { ...(await server.admin.call('memberTypeAdd', silver)), userId: holder.userId };
    return { ...server, holder, grant };
  }

  it("follows the one before, even in parallel, and is found by its holder's name", async () => {
    const { admin, holder, grant } = await withHolder();
    const grants = [1, 2, 3, 4];
    await Promise.all(grants.map(() => admin.call('membershipAdd', grant)));
    const [first] = (await admin.call('membershipList', { orderByColumn: 'validFrom' })).rows;
    const end = grants.reduce((time) => monthsLater(time, 1), first.validFrom);
    expect((await holder.call('getInfo')).memberInfo.validUntil).toBe(end);
    const found = async (keyword) => (await admin.call('membershipList', { keyword })).total;
    expect([await found('HOLD'), await found('admin')]).toEqual([4, 0]);
  });

  it('needs a term that makes sense, and an open account', async () => {
    const { admin, grant, clock } = await withHolder();
    const held = await admin.call('membershipAdd', grant);
    const validUntil = clock.now() - DAY;
    const refusals = [
      ['membershipAdd', { ...grant, validUntil }, 'endsBeforeStart'],
      ['membershipEdit', { ...held, validUntil }, 'endsBeforeStart'],
      ['membershipEdit', { ...held, validUntil: null }, 'timeRequired'],
      ['memberTypeEdit', { ...grant, months: 999_999 }, 'valueTooLarge'],
    ];
    for (const [call, input, code] of refusals) expect(outcome(await admin.envelope(call, input)), call).toBe(code);
    await admin.call('userRemove', grant);
    expect(outcome(await admin.envelope('membershipAdd', grant))).toBe('choiceUnknown');
  });
});
