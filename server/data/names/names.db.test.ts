import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readerOf, storeRecords } from '../../testing/records.ts';
import { testServer, testWorkspace } from '../../testing/workspace.ts';
import { addMerges, undoMerges } from '../../../engine/names/index.ts';
import { countEach, readRecords, runQuery, suggest } from '../../../engine/query/index.ts';

const RECORDS = [
  { exporter: 'ACME CO., LTD.', valueUsd: 1, partner: 'DE', port: 'Santos' },
  { exporter: 'ACME CO., LTD.', valueUsd: 2, partner: 'DE', port: 'Santos' },
  { exporter: 'ACME CO LTD.', valueUsd: 4, partner: 'Germny', port: 'Porto de Santos' },
  { exporter: 'Acme Company Limited', valueUsd: 8, partner: 'DE' },
  { exporter: 'Acme Textiles', valueUsd: 16, partner: 'FR' },
  { exporter: 'Borealis GmbH', valueUsd: 32, partner: 'Atlantis', importer: 'Acme Company Limited' },
  { exporter: 'Borealis Inc.', valueUsd: 64 },
  { exporter: 'To order', valueUsd: 128 },
].map((record) => ({ reporter: 'BR', hs: '090111', ...record }));

const valuesOf = ({ rows }) => Object.fromEntries(rows.map(({ keys, figures }) => [keys[0], figures.valueUsd]));
const same = (target, ...names) => ({ relation: 'same', target, names });
const under = (target, ...names) => ({ relation: 'parent', target, names });

describe('merging names', () => {
  it('goes from suggestion to every view and back, and never touches a record', async () => {
    const { workspace, owner } = await testServer();
    await storeRecords(workspace, RECORDS);
    const by = async (field, filter = {}) => valuesOf(await owner.call('query', { by: [field], filter }));
    const suggestions = async (kind) => {
      if (!(await owner.call('nameSuggestions', { kind })).isCurrent) {
        const { id } = await owner.call('findNames', { kind, title: kind });
        await expect.poll(async () => (await owner.call('job', { id })).status, { timeout: 20_000 }).toBe('done');
      }
      return owner.call('nameSuggestions', { kind });
    };
    const [before, records] = [await by('exporter'), await owner.call('records', {})];

    const { rows, sure } = await suggestions('company');
    expect([rows.map(({ reasons }) => reasons), sure]).toEqual([[['legalForm'], ['otherForms']], 1]);
    expect(rows[0].members).toMatchObject([
      { spellings: ['ACME CO., LTD.', 'ACME CO LTD.'], records: 3, countries: ['DE', 'Germny'], goods: ['0901'] },
      { name: 'Acme Company Limited', records: 2, firstSeen: '2024-01' },
    ]);
    const { step } = await owner.call('acceptSureNames', { kind: 'company' });
    await owner.call('dismissNames', { ids: [rows[1].id], dismissed: true });
    expect((await suggestions('company')).total).toBe(0);
    expect(await by('exporter')).toMatchObject({ 'ACME CO., LTD.': 15, 'Acme Textiles': 16, 'Borealis Inc.': 64 });
    expect(await by('importer', { include: { company: ['acme company limited'] } })).toEqual({
      'ACME CO., LTD.': 32,
      null: 15,
    });
    expect(await owner.call('suggest', { text: 'company lim', fields: ['exporter'] })).toMatchObject([
      { key: 'ACME CO., LTD.', records: 4 },
    ]);

    await owner.call('mergeNames', { kind: 'company', merges: [under('Acme Group', 'Acme Textiles', 'ACME CO LTD.')] });
    expect(await by('exporter')).toMatchObject({ 'Acme Group': 31 });
    expect(await by('exporter', { subsidiaries: 'apart', include: { exporter: ['Acme Textiles'] } })).toEqual({
      'Acme Textiles': 16,
    });

    expect((await suggestions('country')).rows[0].members.map(({ name }) => name)).toEqual(['DE', 'Germny']);
    await owner.call('mergeNames', { kind: 'country', merges: [same('德国', 'Germny')] });
    expect(await by('partner', { include: { partner: ['DE'] } })).toEqual({ DE: 15 });
    await suggestions('place');
    await owner.call('acceptSureNames', { kind: 'place' });
    expect(await by('port')).toMatchObject({ Santos: 7 });

    expect(await owner.call('records', {})).toEqual(records);
    const { id } = records.rows.find(({ valueUsd }) => valueUsd === 4);
    expect(await owner.call('recordMarks', { ids: [id] })).toEqual([
      { id, countedAs: { exporter: 'Acme Group', port: 'Santos', partner: 'DE' } },
    ]);

    const refusal = async (kind, merge) => (await owner.envelope('mergeNames', { kind, merges: [merge] })).msg;
    expect(await refusal('company', under('Acme Textiles', 'Acme Group'))).toBe('apiMsg.parentIsSubsidiary');
    expect(await refusal('company', same('Acme Textiles', 'To order'))).toBe('apiMsg.nameSaysNothing');
    expect(await refusal('company', same('Acme Textiles', 'Nobody Ltd'))).toBe('apiMsg.nameNotInData');
    expect(await refusal('country', same('FR', 'DE'))).toBe('apiMsg.countryIsKnown');
    expect(await refusal('country', same('FR', 'Germny'))).toBe('apiMsg.countryIsKnown');

    await owner.call('undoMerges', { step });
    expect(await by('exporter')).toMatchObject({ 'Acme Group': 23, 'Acme Company Limited': 8 });
    const [parent] = (await owner.call('nameMerges', { kind: 'company' })).rows;
    await owner.call('undoMerges', { id: parent.id });
    expect(await by('exporter')).toEqual(before);
    expect((await owner.envelope('undoMerges', { id: parent.id })).msg).toBe('apiMsg.mergeGone');
  });

  it('neither widens nor narrows what a buyer holds', async () => {
    const workspace = await testWorkspace();
    await storeRecords(workspace, [...RECORDS, { reporter: 'Brazill', exporter: 'Secret Ltd', valueUsd: 1000 }]);
    await addMerges(workspace, 'country', [same('BR', 'Brazill')]);
    await addMerges(workspace, 'company', [same('Acme Textiles', 'Secret Ltd', 'Borealis Inc.')]);
    const holding = (include) => readerOf(workspace, { all: false, held: [{ include }] });
    const valueHeld = async (include) => (await runQuery(await holding(include), {})).total.valueUsd;
    expect(await valueHeld({ reporter: ['BR'] })).toBe(255);
    expect(await valueHeld({ reporter: ['Brazill'] })).toBe(1000);
    expect(await valueHeld({ exporter: ['Acme Textiles'] })).toBe(16);

    const brazil = await holding({ reporter: ['BR'] });
    const valuesOfSeller = async (name) => {
      const page = { filter: { include: { exporter: [name] } }, sort: [], offset: 0, limit: 10, locale: 'en' };
      return (await readRecords(brazil, page)).rows.map(({ valueUsd }) => valueUsd);
    };
    expect([await valuesOfSeller('Borealis Inc.'), await valuesOfSeller('Secret Ltd')]).toEqual([[16, 64], []]);
    expect(await suggest(brazil, { filter: {}, text: '', fields: ['reporter'], limitPerField: 5 })).toMatchObject([
      { key: 'BR', records: 8 },
    ]);
    // Downloads are charged, and the shop counts its stock, by the same rule.
    const all = await readerOf(workspace);
    expect(await countEach(all, {}, [{ include: { reporter: ['BR'] } }])).toEqual([8]);
    expect(valuesOf(await runQuery(all.unmerged(), { by: ['reporter'] }))).toEqual({ BR: 255, Brazill: 1000 });
  });

  it('shows a buyer only the names that their own records have', async () => {
    const workspace = await testWorkspace();
    const unpaid = ['ACME TEXTILES', 'ACME TEXTILES', 'Acme Unpaid', 'Unpaid Holding', 'Unpaid Child'];
    await storeRecords(workspace, [...RECORDS, ...unpaid.map((exporter) => ({ reporter: 'PE', exporter }))]);
    await addMerges(workspace, 'company', [
      same('Acme Unpaid', 'ACME CO LTD.', 'Acme Company Limited'),
      under('Unpaid Holding', 'Borealis GmbH'),
      under('ACME TEXTILES', 'Unpaid Holding', 'Unpaid Child'),
      under('Typed Group', 'Borealis Inc.'),
    ]);
    const buyer = await readerOf(workspace, { all: false, held: [{ include: { reporter: ['BR'] } }] });
    expect(valuesOf(await runQuery(buyer, { by: ['exporter'] }))).toEqual({
      'ACME CO., LTD.': 15,
      'Acme Textiles': 48,
      'Borealis Inc.': 64,
      null: 128,
    });
    const found = (text) => suggest(buyer, { filter: {}, text, fields: ['exporter'], limitPerField: 5 });
    expect([await found('unpaid'), await found('gmbh')]).toMatchObject([[], [{ key: 'Acme Textiles' }]]);
  });

  it('leaves every total as it was, and undoing in any order restores every row', async () => {
    const workspace = await testWorkspace();
    await storeRecords(workspace, RECORDS);
    const name = fc.constantFrom(...RECORDS.slice(1, -1).map(({ exporter }) => exporter), 'A new name');
    const merge = fc.record({
      relation: fc.constantFrom('same', 'parent'),
      target: name,
      names: fc.array(name, { minLength: 1, maxLength: 3 }),
      turn: fc.nat(),
    });
    const byExporter = async (filter = {}) => runQuery(await readerOf(workspace), { by: ['exporter'], filter });
    const before = await byExporter();
    await fc.assert(
      fc.asyncProperty(fc.array(merge, { minLength: 2, maxLength: 5 }), async (merges) => {
        const steps = [];
        for (const { turn, ...one } of merges) {
          const made = await addMerges(workspace, 'company', [one]).catch((error) => {
            expect(['nothingToMerge', 'parentIsSubsidiary']).toContain(error.code);
          });
          if (made) steps.push({ turn, step: made.step });
        }
        for (const { step } of steps.sort((a, b) => a.turn - b.turn)) {
          const { rows, total } = await byExporter();
          expect(total).toEqual(before.total);
          expect(rows.reduce((sum, { figures }) => sum + figures.valueUsd, 0)).toBe(255);
          // A row's name selects that row's records and no others.
          expect((await byExporter({ include: { exporter: rows[1].keys } })).rows).toEqual([rows[1]]);
          await undoMerges(workspace.store, { step });
        }
        expect(await byExporter()).toEqual(before);
      }),
      { seed: 1, numRuns: 6 },
    );
  });
});
