import { expect, it } from 'vitest';
import { storeRecords } from '../../testing/records.ts';
import { testServer } from '../../testing/workspace.ts';
import { WatchChecker } from './checking.ts';

const EVENTS = ['newSupplier', 'lostSupplier', 'priceMove'];

const sale = (date, exporter, price = 2, more = {}) => ({
  ...{ date, exporter, hs: '090111', reporter: 'BR', flow: 'export' },
  ...{ valueUsd: price * 100, weightKg: 100, ...more },
});
const inYuan = (date, price) => sale(date, 'Alpha', 0, { valueUsd: null, value: price * 700, currency: 'CNY' });

/** After each change, the lines of all alerts that there are, oldest first. */
async function watching(records) {
  const { workspace, owner } = await testServer();
  const imports = [await storeRecords(workspace, records)];
  await owner.call('addWatch', { name: 'Coffee', path: '/my-database/trader', events: EVENTS, quietMonths: 1 });
  const checker = new WatchChecker(workspace, {});
  const linesOf = ({ rows }) => rows.toReversed().flatMap(({ content }) => content.en.split('\n'));
  const after = async (change) => {
    await change;
    await checker.checkAll();
    return linesOf(await owner.call('alerts')).map((line) => line.replace(/, from .* in (\S+) .*/, ' in $1'));
  };
  return {
    owner,
    importing: (added) => after(storeRecords(workspace, added).then((id) => imports.push(id))),
    undoing: () => after(workspace.store.undo(imports.pop())),
    rating: (month, unitsPerUsd) =>
      after(owner.call('saveRates', { rates: [{ currency: 'CNY', month, unitsPerUsd }] })),
    notices: async () => linesOf(await owner.call('getMsgNotification')).filter((line) => /^Withdrawn/.test(line)),
  };
}

it('tells of a price move when its rate arrives, and follows a rate that is corrected', async () => {
  const { importing, rating } = await watching([inYuan('2024-01', 2)]);
  expect(await importing([inYuan('2024-02', 3)])).toEqual([]);
  expect(await rating('2024-02', 7)).toEqual([]);
  expect(await rating('2024-01', 7)).toEqual(['Price move: +50.0% in 2024-02']);
  expect(await importing([inYuan('2024-03', 1.5)])).toHaveLength(1);
  expect(await rating('2024-03', 7)).toEqual(['Price move: +50.0% in 2024-02', 'Price move: -50.0% in 2024-03']);
  expect(await rating('2024-03', 7.5)).toEqual(['Price move: +50.0% in 2024-02', 'Price move: -53.3% in 2024-03']);
});

it('withdraws what an undo makes false, and tells what the corrected import brings', async () => {
  const { owner, importing, undoing, notices } = await watching([sale('2024-01', 'Alpha'), sale('2024-01', 'Beta')]);
  const wrong = [sale('2024-02', 'Alpha', 20), sale('2024-02', 'Betta', 20)];
  expect(await importing(wrong)).toEqual([
    'New supplier: Betta, first seen 2024-02',
    'Lost supplier: Beta, last seen 2024-01',
    'Price move: +900.0% in 2024-02',
  ]);
  expect([await undoing(), await notices()]).toEqual([[], []]);

  await importing(wrong);
  await owner.call('updateStateByUserId');
  await undoing();
  expect(await importing([sale('2024-02', 'Alpha', 3), sale('2024-02', 'Beta', 3)])).toEqual([
    'Price move: +50.0% in 2024-02',
  ]);
  expect(await notices()).toEqual([
    'Withdrawn new supplier: Betta',
    'Withdrawn lost supplier: Beta',
    'Withdrawn price move: 2024-02',
  ]);

  // Imported under the wrong year, it is history at first.
  expect(await importing([sale('2014-02', 'Gamma', 3)])).toHaveLength(1);
  await undoing();
  expect(await importing([sale('2024-02', 'Gamma', 3)])).toContain('New supplier: Gamma, first seen 2024-02');
});

it('keeps a loss when the company comes back, and drops it when its records were only late', async () => {
  const { importing } = await watching(['Alpha', 'Beta', 'Gamma'].map((name) => sale('2024-01', name)));
  expect(await importing([sale('2024-02', 'Alpha')])).toHaveLength(2);
  expect(await importing(['Alpha', 'Beta', 'Gamma'].map((name) => sale('2024-03', name)))).toHaveLength(2);
  expect(await importing([sale('2024-02', 'Gamma')])).toEqual(['Lost supplier: Beta, last seen 2024-01']);
});

it('takes old history for no news, but does hear from a reporter that publishes late', async () => {
  const late = (date, name) => sale(date, name, 2, { reporter: 'PE' });
  const { importing } = await watching([sale('2024-06', 'Alpha'), late('2024-01', 'Andes')]);
  const history = [sale('2019-01', 'Old', 1), sale('2019-02', 'Older', 5), sale('2024-05', 'Gone', 9)];
  expect(await importing(history)).toEqual([]);
  expect(await importing([late('2024-02', 'Andes'), late('2024-02', 'Lima')])).toEqual([
    'New supplier: Lima, first seen 2024-02',
  ]);
  expect(await importing([late('2018-03', 'Lima')])).toEqual([]);
});
