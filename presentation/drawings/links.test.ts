import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { linksBetween } from './links.ts';

it('gives each link, those of "Others" too, exactly the shipments that pass along it', async () => {
  const key = fc.constantFrom('a', 'b', 'c', 'd', null);
  const shipments = fc.array(fc.record({ left: key, right: key, amount: fc.integer({ min: 1, max: 1e9 }) }));
  await fc.assert(
    fc.property(shipments, fc.uniqueArray(key), fc.uniqueArray(key), (all, lefts, rights) => {
      const total = (isIn) => all.filter(isIn).reduce((sum, { amount }) => sum + amount, 0);
      const stage = (side, keys) =>
        keys.map((one) => ({ key: one, amount: total((shipment) => shipment[side] === one) }));
      const place = (keys, one) => (keys.includes(one) ? keys.indexOf(one) : keys.length);
      const whole = total(() => true);
      const links = linksBetween(stage('left', lefts), stage('right', rights), whole, (a, b) =>
        total(({ left, right }) => left === a && right === b),
      );
      for (const { from, to, amount } of links)
        expect(amount).toBe(total(({ left, right }) => place(lefts, left) === from && place(rights, right) === to));
      expect(links.reduce((sum, { amount }) => sum + amount, 0)).toBe(whole);
    }),
    { seed: 3 },
  );
});
