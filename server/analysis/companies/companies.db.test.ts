import { expect, it } from 'vitest';
import { importSettingsSchema } from '../../../contract/data/imports/index.ts';
import { lines, writeFiles } from '../../../engine/import/testing/importing.ts';
import { shopServer } from '../../testing/shop.ts';
import { importFiles } from '../../data/imports/index.ts';

const FILE = lines(
  'Date,Flow,Reporter,Partner,HS code,Exporter,Importer,Value USD,CNPJ,Exporter address,Buyer phone,Broker address',
  '2024-03-05,Export,Brazil,Germany,090111,Alpha,Bohne,10,0123,Rua Um 1,+49 1,Cais 9',
  '2024-04-05,Export,Brazil,Germany,090111,Alpha SA,Bohne,10,0123,Rua Um 1,+49 1,Cais 9',
  '2022-03-05,Export,Brazil,Japan,090111,Alpha,Mame,10,0123,Rua Velha 2,+81 2,Cais 9',
);

it("gives a company's country, what the held records of the files say of it, and the caller's own notes", async () => {
  const { workspace, admin, buyer, buy } = await shopServer();
  const files = [{ key: 'a', name: 'a.csv', path: writeFiles(FILE)[0] }];
  await importFiles(workspace, { files, settings: importSettingsSchema.parse({}), userId: null });
  await admin.call('saveCompanyNote', { name: 'Alpha SA', note: 'Slow to answer' });
  await admin.call('mergeNames', { kind: 'company', merges: [{ target: 'Alpha', names: ['Alpha SA'] }] });
  await buy(buyer);
  const facts = async (client, name) => {
    const { countries, columns } = await client.call('companyFacts', { name });
    const listed = [{ name: 'country', values: countries }, ...columns];
    return Object.fromEntries(listed.map((one) => [one.name, one.values.map(({ value }) => value)]));
  };

  expect(await facts(admin, 'alpha')).toEqual({
    country: ['BR'],
    CNPJ: ['0123'],
    'Exporter address': ['Rua Um 1', 'Rua Velha 2'],
  });
  expect(await facts(admin, 'Bohne')).toEqual({ country: ['DE'], 'Buyer phone': ['+49 1'] });
  expect(await facts(buyer, 'Alpha')).toEqual({ country: ['BR'] });
  await admin.call('shareColumn', { name: 'Exporter address', shared: true });
  expect(await facts(buyer, 'Alpha')).toEqual({ country: ['BR'], 'Exporter address': ['Rua Um 1'] });

  await admin.call('saveCompanyNote', { name: 'ALPHA', note: 'Met in May' });
  expect(await admin.call('companyNotes', { name: 'Alpha' })).toEqual({
    note: 'Met in May',
    onMerged: [{ name: 'Alpha SA', note: 'Slow to answer' }],
  });
  expect(await buyer.call('companyNotes', { name: 'Alpha' })).toEqual({ note: '', onMerged: [] });
});
