import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { startTranslationSimulator } from '../../../simulators/translation.ts';
import { readEnvironment } from '../../testing/settings.ts';
import { connectProviders } from '../../providers/index.ts';
import { outcome } from '../../testing/accounts.ts';
import { officeServer } from '../../testing/office.ts';
import { temporaryDir } from '../../testing/workspace.ts';

function encoded(value) {
  if (typeof value === 'number') return [0xa1, value];
  if (typeof value === 'string') return [0x40 + value.length, ...Buffer.from(value)];
  return [0xe0 + Object.keys(value).length, ...Object.entries(value).flat().flatMap(encoded)];
}

/** A file in MaxMind's format whose one node splits the IPv4 addresses at 128.0.0.0. */
function locationFile(lower, upper) {
  const firstRecord = 1 + 16;
  const tree = [0, 0, firstRecord, 0, 0, firstRecord + encoded(lower).length];
  const metadata = { node_count: 1, record_size: 24, ip_version: 4, binary_format_major_version: 2, build_epoch: 1 };
  const marker = [0xab, 0xcd, 0xef, ...Buffer.from('MaxMind.com')];
  const parts = [tree, [...Buffer.alloc(16)], encoded(lower), encoded(upper), marker, encoded(metadata)];
  const file = join(temporaryDir(), 'countries.mmdb');
  writeFileSync(file, Buffer.from(parts.flat()));
  return file;
}

it('offers neither service unless it is configured', async () => {
  const { admin } = await officeServer({ translation: undefined });
  expect(await admin.call('assistance')).toEqual({ translation: false, location: null, locationCredit: null });
  expect(outcome(await admin.envelope('translate', { target: 'zh', texts: ['Tea'] }))).toBe('translationNotOffered');
});

it('drafts translations, and suggests a currency and a dial code', async () => {
  const simulator = await startTranslationSimulator();
  onTestFinished(() => simulator.close());
  const { translation, location } = readEnvironment({
    PORTOLAN_TRANSLATION_URL: simulator.url,
    PORTOLAN_TRANSLATION_API_KEY: simulator.apiKey,
    PORTOLAN_LOCATION_FILE: locationFile({ country: { iso_code: 'DE' } }, { country_code: 'CN' }),
  });
  const { admin, visitor } = await officeServer({ translation, location });
  expect(await admin.call('translate', { target: 'zh', texts: ['Tea', ' ', 'Rice'] })).toEqual([
    '[模拟译文] Tea',
    '',
    '[模拟译文] Rice',
  ]);
  expect((await visitor.call('assistance')).location).toEqual({ country: 'DE', currency: 'EUR', dialCode: '+49' });
  const { countryOf } = connectProviders({ location }).location;
  expect(['::ffff:203.0.113.5', '2001:db8::1', 'nowhere'].map(countryOf)).toEqual(['CN', undefined, undefined]);

  const draft = (apiKey) =>
    connectProviders({ translation: { url: simulator.url, apiKey } }).translation.translate(
      ['Tea'],
      'zh',
      'text',
      new AbortController().signal,
    );
  await expect(draft('wrong')).rejects.toThrow('status 403: Invalid API key');
  // A refusal that quotes the key is shown without it.
  await expect(draft('Invalid')).rejects.toThrow('status 403: … API key');
});

it('refuses to start with a file that holds no locations', () => {
  const file = join(temporaryDir(), 'notes.txt');
  writeFileSync(file, 'Not a database');
  expect(() => connectProviders({ location: { file } })).toThrow(/PORTOLAN_LOCATION_FILE/);
});
