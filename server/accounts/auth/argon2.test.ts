import { describe, expect, it } from 'vitest';
import { argon2Hash, argon2Matches } from './argon2.ts';

/** Written by `@node-rs/argon2`, as stored workspaces have them. */
const STORED = {
  'correct horse': '$argon2id$v=19$m=19456,t=2,p=1$1gPjyil0MDskfe+9ohxVzQ$3MIrMxzGh22zRNaEK318PJ8mJsdyLxDdKDINuifUJTs',
  '咖啡豆 café': '$argon2id$v=19$m=19456,t=2,p=1$de91WT5RQR/omyJWVdwlvQ$afE2W8EY1nFB15yW71T6t31ix0vfGF2WrlkdbGmDBL8',
};

describe.each([
  ["Node's own Argon2", true],
  ['Argon2 in WebAssembly', false],
])('%s', (_name, useOwn) => {
  it('accepts the password of a stored hash, and no other', async () => {
    for (const [password, stored] of Object.entries(STORED)) {
      expect(await argon2Matches(stored, password, useOwn)).toBe(true);
      for (const other of [`${password} `, '']) expect(await argon2Matches(stored, other, useOwn)).toBe(false);
    }
  });

  it('writes a salted hash that the other reads', async () => {
    const stored = await argon2Hash('咖啡豆', useOwn);
    expect(stored).toMatch(/^\$argon2id\$v=19\$m=19456,t=2,p=1\$.{22}\$.{43}$/);
    expect(stored).not.toBe(await argon2Hash('咖啡豆', useOwn));
    expect(await argon2Matches(stored, '咖啡豆', !useOwn)).toBe(true);
  });
});

it('lets no password past a hash that is cut short', async () => {
  await expect(argon2Matches('$argon2id$v=19$m=19456,t=2,p=1$1gPjyil0MDskfe+9ohxVzQ$', 'any')).rejects.toThrow(
    'damaged',
  );
});
