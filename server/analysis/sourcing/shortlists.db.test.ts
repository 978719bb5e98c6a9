import { expect, it } from 'vitest';
import { MAX_SHORTLISTED } from '../../../contract/analysis/sourcing/index.ts';
import { officeServer } from '../../testing/office.ts';

it('keeps shortlists with their notes, for their owner alone', async () => {
  const { user } = await officeServer();
  const [ada, bob] = [await user('ada'), await user('bob')];
  const filter = { include: { hs: ['0901'] } };
  const odd = `O'Brien & 中粮 "<b>"/?#`;
  const { id } = await ada.call('createShortlist', {
    name: 'Coffee',
    role: 'exporter',
    filter,
    companies: ['A', odd, 'A'],
  });
  await ada.call('saveShortlistNote', { id, company: 'A', note: 'Ask for\nsamples' });
  await ada.call('addToShortlist', { id, companies: ['B', 'A'] });
  await ada.call('removeFromShortlist', { id, company: odd });
  await ada.call('renameShortlist', { id, name: ' Beans ' });
  const companies = [
    { name: 'A', note: 'Ask for\nsamples' },
    { name: 'B', note: '' },
  ];
  const kept = [{ id, name: 'Beans', role: 'exporter', filter, companies }];
  expect(await ada.call('shortlists')).toEqual(kept);

  await expect(ada.call('createShortlist', { name: 'Beans', role: 'importer' })).rejects.toThrow('shortlistNameTaken');
  const tooMany = Array.from({ length: MAX_SHORTLISTED - 1 }, (_, index) => `Company ${index}`);
  await expect(ada.call('addToShortlist', { id, companies: tooMany })).rejects.toThrow('shortlistFull');

  expect(await bob.call('shortlists')).toEqual([]);
  for (const name of ['renameShortlist', 'addToShortlist', 'saveShortlistNote'])
    await expect(bob.call(name, { id, name: 'Mine', companies: ['C'], company: 'A', note: '' })).rejects.toThrow(
      'shortlistGone',
    );
  await bob.call('removeFromShortlist', { id, company: 'A' });
  await bob.call('deleteShortlist', { id });
  expect(await ada.call('shortlists')).toEqual(kept);

  await ada.call('deleteShortlist', { id });
  expect(await ada.call('shortlists')).toEqual([]);
});
