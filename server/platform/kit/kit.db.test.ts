import ExcelJS from 'exceljs';
import { expect, it } from 'vitest';
import { RESOURCES } from '../../../contract/resources.ts';
import { outcome } from '../../testing/accounts.ts';
import { named, officeServer } from '../../testing/office.ts';

const names = ({ rows }) => rows.map(({ nameEn }) => nameEn);

async function withEnterprises() {
  const server = await officeServer();
  const { industryId } = await server.admin.call('industryAdd', named('Coffee'));
  for (const [nameEn, seats, industry] of [
    ['100% Beans', 3, industryId],
    ['=Formula', 1, null],
    ['beans_2', 2, industryId],
  ]) {
    await server.admin.call('enterpriseAdd', { nameEn, seats, industryId: industry, postalCode: '00123' });
  }
  return { ...server, industryId, list: async (query) => names(await server.admin.call('enterpriseList', query)) };
}

it('lists, sorts by every column, and offers the choices of every resource', async () => {
  const { admin } = await officeServer();
  for (const { name, columns, form, actions } of RESOURCES) {
    for (const orderByColumn of Object.keys(columns).filter((column) => !columns[column].computed)) {
      await admin.call(`${name}List`, { orderByColumn, keyword: 'a' });
    }
    const fields = [form, ...Object.values(actions).map((action) => action.fields)].flatMap(Object.entries);
    for (const [field] of fields.filter(([, { kind }]) => kind.startsWith('ref'))) {
      expect(await admin.call(`${name}Options`, { field }), `${name}.${field}`).toBeInstanceOf(Array);
    }
  }
});

it('filters, sorts and pages, and takes what is typed as text', async () => {
  const { admin, list, industryId, clock } = await withEnterprises();
  expect(await list({ keyword: 'BEANS' })).toEqual(['beans_2', '100% Beans']);
  expect(await list({ keyword: '%' })).toEqual(['100% Beans']);
  expect(await list({ nameEn: '_' })).toEqual(['beans_2']);
  expect(await list({ keyword: "' or 1=1 --" })).toEqual([]);
  expect(await list({ params: { beginTime: clock.now() + 1 } })).toEqual([]);
  const page = await admin.envelope('enterpriseList', {
    industryId,
    orderByColumn: 'seats',
    isAsc: 'descending',
    pageSize: 1,
    pageNum: 2,
  });
  expect(page).toMatchObject({
    total: 2,
    rows: [{ nameEn: 'beans_2', members: 0 }],
    labels: { industryId: { [industryId]: { en: 'Coffee' } } },
  });
  expect(outcome(await admin.envelope('userList', { orderByColumn: 'password_hash' }))).toBe('invalidInput');
});

it('changes only the given fields, and names what it refuses', async () => {
  const { admin, industryId } = await withEnterprises();
  await admin.call('enterpriseEdit', { enterpriseId: 1, seats: 9, postalCode: null });
  expect(await admin.call('enterpriseGet', { enterpriseId: 1 })).toMatchObject({
    nameEn: '100% Beans',
    seats: 9,
    postalCode: null,
    industryId,
  });
  const refusals = [
    ['enterpriseAdd', { nameEn: '   ', seats: 1 }, 'valueRequired'],
    ['enterpriseEdit', { enterpriseId: 1, industryId: 99 }, 'choiceUnknown'],
    ['enterpriseEdit', { enterpriseId: 99, seats: 1 }, 'notFound'],
    ['industryAdd', { nameEn: 'COFFEE', nameZh: '咖啡' }, 'alreadyExists'],
    ['industryAdd', { ...named('Coffee'), nameEn: 'Tea' }, 'alreadyExists'],
    ['industryRemove', { industryId }, 'stillInUse'],
  ];
  for (const [call, input, code] of refusals) expect(outcome(await admin.envelope(call, input)), call).toBe(code);
});

it('exports what the filter selects, with text as text', async () => {
  const { admin } = await withEnterprises();
  const response = await admin.send('enterpriseExport', { keyword: 'form', orderByColumn: 'seats', locale: 'zh' });
  const [sheet] = (await new ExcelJS.Workbook().xlsx.load(await response.arrayBuffer())).worksheets;
  const [header, ...rows] = sheet.getSheetValues().slice(1);
  expect(rows).toHaveLength(1);
  expect(Object.fromEntries(header.flatMap((name, index) => [[name, rows[0][index]]]))).toMatchObject({
    英文名称: '=Formula',
    席位数: 1,
    邮编: '00123',
  });
});

it('searches the names of the rows that a list refers to', async () => {
  const { list } = await withEnterprises();
  expect(await list({ keyword: 'coffee（中' })).toEqual(['beans_2', '100% Beans']);
});
