import { setImmediate as settle } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { mapInSlices, STATEMENTS_AT_ONCE, Turns } from './turns.ts';

/** Calls of one statement each, which run until the test ends them. */
function callers() {
  const clock = { now: 0 };
  const turns = new Turns(() => clock.now);
  const running = [];
  const ask = (user) =>
    turns.call(user, () => turns.statement(() => new Promise((end) => running.push({ user, end }))));
  const runningFor = async (user) => (await settle()) ?? running.filter((each) => each.user === user).length;
  const endOne = (user) =>
    running
      .splice(
        running.findIndex((each) => each.user === user),
        1,
      )[0]
      .end();
  return { clock, ask, runningFor, endOne };
}

it('gives a lone caller every place, and the next free one to whoever comes', async () => {
  const { ask, runningFor, endOne } = callers();
  for (let call = 0; call < 20; call++) ask(1);
  expect(await runningFor(1)).toBe(STATEMENTS_AT_ONCE);
  ask(2);
  endOne(1);
  expect(await runningFor(2)).toBe(1);
  for (let ended = 1; ended < STATEMENTS_AT_ONCE + 3; ended++) await settle(endOne(1)).then(settle);
  expect(await runningFor(1)).toBe(1);
});

it('holds back a caller after a long call, only beside others, and forgets it', async () => {
  const { clock, ask, runningFor, endOne } = callers();
  ask(1);
  await settle();
  clock.now += 5000;
  for (const user of [2, 2, 1]) ask(user);
  expect([await runningFor(1), await runningFor(2)]).toEqual([1, 2]);
  for (const user of [2, 2, 1, 1]) await settle(endOne(user)).then(settle);
  clock.now += 60_000;
  for (let call = 0; call < STATEMENTS_AT_ONCE; call++) ask(1);
  expect(await runningFor(1)).toBe(STATEMENTS_AT_ONCE);
});

it.each([
  ['holds back a visitor whose short calls leave no pause', 10, 1],
  ['does not hold back one who pauses between the same calls', 200, 2],
])('%s', async (_title, pauseMs, running) => {
  const { clock, ask, runningFor, endOne } = callers();
  for (const who of [2, ...Array(30).fill('192.0.2.1')]) {
    ask(who);
    await settle();
    clock.now += 100;
    await settle(endOne(who));
    clock.now += pauseMs;
  }
  for (let call = 0; call < 2; call++) ask('192.0.2.1');
  expect(await runningFor('192.0.2.1')).toBe(running);
});

it('does not hold back those whose calls a crowd made slow', async () => {
  const { clock, ask, runningFor, endOne } = callers();
  const crowd = Array.from({ length: 20 }, (_, user) => user);
  for (const user of crowd) ask(user);
  await settle();
  clock.now += 5000;
  for (const user of crowd) await settle(endOne(user)).then(settle);
  for (let call = 0; call < 2; call++) ask(7);
  expect(await runningFor(7)).toBe(2);
});

it('lets a statement run another', async () => {
  const turns = new Turns();
  const nested = () => turns.statement(() => turns.statement(async () => 'done'));
  expect(await Promise.all(Array.from({ length: 20 }, nested))).toContain('done');
});

it('lets other work through while it maps', async () => {
  let hasPassed = false;
  setImmediate(() => (hasPassed = true));
  function* untilPassed() {
    for (let item = 0; !hasPassed && item < 1e7; item++) yield item;
  }
  const mapped = await mapInSlices(untilPassed(), (item) => item * 2);
  expect([hasPassed, mapped[0]]).toEqual([true, 0]);
});
