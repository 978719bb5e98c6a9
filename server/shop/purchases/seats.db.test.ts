import { expect, it } from 'vitest';
import { DAY, monthsLater } from '../../../engine/runtime/clock.ts';
import { outcome } from '../../testing/accounts.ts';
import { named } from '../../testing/office.ts';
import { exported, line, order, recordsSeenBy, shopServer } from '../../testing/shop.ts';

async function enterprise() {
  const server = await shopServer();
  const id = await server.admin.call('enterpriseAdd', { ...named('Roasters'), seats: 4 });
  const people = [];
  for (const name of 'ABCD') {
    people.push(await server.user(name));
    await server.admin.call('enterpriseAddMember', { ...id, userId: people.at(-1).userId });
  }
  const holders = async () => {
    const seen = await Promise.all([...'ABCD'].map(async (name) => recordsSeenBy(await server.as(name))));
    return [...'ABCD'].filter((_name, index) => seen[index] > 0).join('');
  };
  return { ...server, people, holders };
}
const seats = (copy, more) => [{ item: line(), copy, ...more }];
const rowOf = async (client) => (await client.call('myPurchases')).lines[0];

it('seats four with two lines of two, keeps them seated, and charges one download', async () => {
  const { people, buy, holders, clock } = await enterprise();
  const [a, , c] = people;
  await buy(a, seats(2));
  expect(outcome(await c.envelope('buyNow', { items: seats(3) }))).toBe('tooManyCopies');
  expect((await c.call('quoteItems', { items: seats(2) })).lines[0].holders).toEqual(['C', 'D']);
  await buy(c, seats(2));
  expect(await holders()).toBe('ABCD');
  await exported(a);
  expect((await a.call('myPurchases')).lines).toMatchObject([{ downloadsLeft: 9, sharing: { holders: ['A', 'B'] } }]);
  expect(await rowOf(c)).toMatchObject({ downloadsLeft: 10, sharing: { holders: ['C', 'D'] } });
  await buy(c, seats(2, { renew: true }));
  clock.advance(100 * DAY);
  expect(await holders()).toBe('CD');
});

it('credits a colleague for the days of their own seat, until that is refunded', async () => {
  const { people, buy, refund, clock, as } = await enterprise();
  const [a] = people;
  const january = (copy, more) => seats(copy, { item: line({ freqType: 'month' }), ...more });
  const first = await buy(a, january(3));
  await buy(a, january(2, { renew: true }));
  clock.advance((await rowOf(a)).validUntil - clock.now() - 135 * DAY);
  const third = await as('C');
  // The renewal has no seat for them, so about half of the days are held.
  const { credit } = await buy(third);
  expect(credit / 15_001).toBeCloseTo(0.5, 1);
  const endOf = async () =>
    (await third.call('myPurchases')).lines.find(({ item }) => item.freqType === 'year').validUntil;
  const end = await endOf();
  await refund(first);
  expect((end - (await endOf())) / (end - clock.now())).toBeCloseTo(credit / 100_000, 3);
});

it('sells no seat that the open order of a colleague would leave empty', async () => {
  const { people, transfer, holders } = await enterprise();
  const [a, b, c] = people;
  const tried = async (buyer, copy) => outcome(await buyer.envelope('buyNow', { items: seats(copy) }));
  const first = await order(a, seats(2));
  expect(await tried(c, 3)).toBe('orderedByColleague');
  const second = await order(c, seats(2));
  expect(await tried(b, 1)).toBe('orderedByColleague');
  for (const placed of [second, first]) await transfer(placed);
  expect(await holders()).toBe('ABCD');
});

it('takes one of two orders for too many seats that colleagues place at once', async () => {
  const { people } = await enterprise();
  const buyers = [people[0], people[2]];
  const carts = await Promise.all(buyers.map((buyer) => buyer.call('buyNow', { items: seats(3) })));
  const answers = await Promise.all(buyers.map((buyer, at) => buyer.envelope('createOrder', carts[at])));
  expect(answers.filter(({ code }) => code !== 200).map(outcome)).toEqual(['orderedByColleague']);
});

it('lets the buyer alone choose who sits, among members who lack the line', async () => {
  const { people, buyer: stranger, buy, holders } = await enterprise();
  const [a, b, c, d] = people;
  await buy(b);
  await buy(a, seats(2));
  expect(await holders()).toBe('ABC');
  const { lineId } = (await rowOf(a)).sharing;
  const choose = async (by, ...who) =>
    outcome(await by.envelope('chooseSeats', { lineId, userIds: who.map(({ userId }) => userId) }));
  expect([
    await choose(c, c, d),
    await choose(stranger, stranger),
    await choose(a, stranger),
    await choose(a, b),
    await choose(a, a, c, d),
  ]).toEqual(['notFound', 'notFound', 'choiceUnknown', 'holdsAlready', 'tooManySeated']);
  expect(await choose(a, d)).toBe('ok');
  expect(await holders()).toBe('BD');
  expect(await rowOf(a)).toMatchObject({ seated: false, sharing: { holders: ['D'], mayChoose: true } });
  expect((await a.call('lineSeats', { lineId })).members.map(({ state }) => state)).toEqual([
    'free',
    'elsewhere',
    'free',
    'seated',
  ]);
});

it('adds seats at the price of the added ones, for the days that are left', async () => {
  const {
    people: [a],
    buy,
    holders,
    refund,
    clock,
    as,
  } = await enterprise();
  await buy(a);
  const { validUntil } = await rowOf(a);
  expect(await buy(a, seats(2))).toMatchObject({ total: 100_000, lines: [{ addedSeats: 1, endTime: validUntil }] });
  expect(await holders()).toBe('AB');

  clock.advance(validUntil - clock.now() - 30 * DAY);
  const later = await as('A');
  const days = Math.ceil((monthsLater(clock.now(), 3) - clock.now()) / DAY);
  const two = await buy(later, seats(4));
  expect([two.total, await holders()]).toEqual([2 * Math.round((100_000 * 30) / days), 'ABCD']);
  expect((await later.call('myPurchases')).lines).toMatchObject([{ seats: 4, validUntil, downloadsLeft: 10 }]);
  await buy(later, seats(3, { renew: true }));
  await refund(two);
  expect([await holders(), (await rowOf(later)).validUntil]).toEqual(['AB', monthsLater(validUntil, 3)]);
  clock.advance(31 * DAY);
  expect(await holders()).toBe('ABC');
});
