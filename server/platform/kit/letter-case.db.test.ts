import { expect, it } from 'vitest';
import { outcome } from '../../testing/accounts.ts';
import { named, officeServer } from '../../testing/office.ts';

it('ignores case beyond A to Z, in searches and in unique names', async () => {
  const { admin } = await officeServer();
  await admin.call('industryAdd', named('Électricité'));
  expect((await admin.call('industryList', { keyword: 'éLECTRICITÉ' })).total).toBe(1);
  expect(outcome(await admin.envelope('industryAdd', { nameEn: 'électricité', nameZh: '电力' }))).toBe('alreadyExists');
});
