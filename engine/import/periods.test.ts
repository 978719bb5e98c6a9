import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { dateText } from '../../contract/trade/periods.ts';
import { readerOf } from '../../server/testing/records.ts';
import { temporaryDir } from '../../server/testing/workspace.ts';
import { writeExport } from '../export/index.ts';
import { readPeriodHeader } from './values/period-headers.ts';
import { holding, imported, importer, lines } from './testing/importing.ts';
import { parseDate } from './values/dates.ts';

const keyOf = (text) => {
  const period = text === undefined ? undefined : parseDate(text, 'dmy');
  return period && dateText(period.date, period.precision);
};

const SPELLINGS = {
  '2024-Q1':
    '2024Q1; Q1 2024; 2024-Q1; 2024 Q1*; 1T2024; T1 2024; 1Q24; Q1/24; 2024年第一季度; 2024年1季度; I квартал 2024; 1st quarter 2024; 1er trimestre 2024; 1. Quartal 2024; Triwulan I 2024; Jan-Mar 2024; March quarter 2024; 2024년 1분기; 2024-01-01 to 2024-03-31',
  '2024-Q4': '2024q4; IV кв. 2024; 4º trimestre 2024; Quý 4/2024; Q3 FY25',
  '2024-H2': '2024-H2; H2 2024; 2024S2; 2024年下半年; second half of 2024; Jul-Dec 2024',
  '2024-H1': 'Jan-Jun 2024; 2024年上半年; 2024 Q2 YTD',
  '2024-01/2024-10':
    '2024 through October; 2024年1-10月; 2024年1至10月; 2024年10月累计; 2024年前10个月; 2024 YTD Oct; January to October 2024; enero-octubre 2024; 2024M01-2024M10; 2024-01/2024-10; Jan 2024 - Oct 2024',
  '2024-04/2025-03':
    '2024 - 2025; 2024-25; 2024/25; FY2024-25; FY25; FY 24-25; Apr-Mar 2024-25; 2024-25 (P); Apr 2024 to Mar 2025; Year ended March 2025; 2024-04/2025-03',
  '2024-04/2025-01': '2024-25 (Apr-Jan)',
  2023: '2023*; 2023 (p); 2023r; 2023 prov.; 2023¹; Jan-Dec 2023; 2023年度',
  '2011-12': '2011-12; Dec 2011; 2011年12月',
};

test.each(Object.entries(SPELLINGS))('reads %s in cells and in headers', (key, list) => {
  const spellings = list.split('; ');
  const wrong = (read) => spellings.filter((spelling) => read(spelling) !== key);
  expect(wrong(keyOf)).toEqual([]);
  expect(wrong((spelling) => keyOf(readPeriodHeader(`Value (USD) ${spelling}`)?.period))).toEqual([]);
});

test.each(['2024 YTD', 'YTD 2024', '2024年累计', '2019 - 2023', 'Jan 2023 - Dec 2024', 'Growth 2022-2023, %'])(
  'takes "%s" for no period',
  (text) => {
    expect(keyOf(text)).toBeUndefined();
    expect(readPeriodHeader(text)).toBeUndefined();
  },
);

const set = { flow: 'export', reporter: 'PE' };
const down = (header, ...cells) =>
  lines(`${header},Partner,valueUsd`, ...cells.map((cell, index) => `${cell},Chile,${101 + 7 * index ** 2}`));
const across = (...headers) =>
  lines(
    `Partner,${headers.map((header) => `Value USD ${header}`).join()}`,
    `Chile,${headers.map((_, index) => 101 + 7 * index ** 2).join()}`,
  );
const FISCAL = ['2023-07/2024-06', '2024-07/2025-06'];

test.each([
  ['quarters', down('Quarter', '2024Q1', '2024Q2'), ['2024-Q1', '2024-Q2']],
  ['numbered quarters', down('Year,Quarter', '2024,1', '2024,4'), ['2024-Q1', '2024-Q4']],
  ['named quarters', down('Год,Период', '2024,I квартал', '2024,II квартал'), ['2024-Q1', '2024-Q2']],
  ['months beside quarters', down('Year,Quarter,Month', '2024,1,2', '2024,2,5'), ['2024-02', '2024-05']],
  [
    'months beside dated quarters',
    down('Year,Quarter,Month', '2024,2024Q1,2', '2024,2024Q2,5'),
    ['2024-02', '2024-05'],
  ],
  ['quarters across', across('Q1 2024', '2024 Q2'), ['2024-Q1', '2024-Q2']],
  ['quarters across a year', lines('Year,Partner,Q1 USD,Q2 USD', '2024,Chile,5,7'), ['2024-Q1', '2024-Q2']],
  ['Vietnamese months', down('Period', 'T1 2024', 'T5 2024'), ['2024-01', '2024-05']],
  ['a part year', down('Time', '2023', '2024 through October'), ['2023', '2024-01/2024-10']],
  ['a part year in the year', down('Year', '2023*', '2024 (Jan-Oct)'), ['2023', '2024-01/2024-10']],
  ['a year to date with no end', across('2023', '2024 YTD'), ['2023']],
  ['a ratio of two years', across('2023', '2024', '2023/2024'), ['2023', '2024']],
  ['months in the title', `Exports January-October\n${across('2023', '2024')}`, ['2023-01/2023-10', '2024-01/2024-10']],
  ['a start in the title', `Exports (July-June)\n${across('2023-24', '2024-25')}`, FISCAL],
  [
    'calendar months under a fiscal title',
    `Financial year (July-June)\n${down('Year,Month', '2024,8', '2025,2')}`,
    ['2024-08', '2025-02'],
  ],
  ['years under a title of finance', `Financial statistics\n${across('2023', '2024')}`, ['2023', '2024']],
  ['a start in the header', down('Year (Jul-Jun)', '2023/24', '2024/25'), FISCAL],
  ['months that look like fiscal years', down('Period', '2011-11', '2011-12'), ['2011-11', '2011-12']],
  ['a given start', down('Period', '2010-11', '2011-12'), ['2010-07/2011-06', '2011-07/2012-06'], { fiscalStart: 7 }],
  ['a fiscal year column', down('Fiscal year', '2024', '2025'), FISCAL, { fiscalStart: 7 }],
  [
    'months of a fiscal year',
    down('Year,Month', '2024-25,July', '2024-25,May'),
    ['2024-07', '2025-05'],
    { fiscalStart: 7 },
  ],
  [
    'quarters of a fiscal year',
    down('Year,Quarter', '2024-25,Q1', '2024-25,Q4'),
    ['2024-Q3', '2025-Q2'],
    { fiscalStart: 7 },
  ],
  [
    'a Japanese fiscal year',
    down('Year', 'FY2024'),
    ['2024-04/2025-03'],
    { fiscalStart: 4, set: { ...set, reporter: 'JP' } },
  ],
  ['a given period', lines('Partner,valueUsd', 'Chile,5'), ['2024-Q3'], { set: { ...set, date: 'Q3 2024' } }],
])('stores %s', async (_, file, dates, options = {}) => {
  const { records, questions } = await imported(file, { set, ...options });
  expect(questions).toEqual([]);
  expect(records.map(({ date }) => date)).toEqual(dates);
});

describe('the start of a fiscal year', () => {
  test('is asked for, with the reporter’s own first', async () => {
    const { questions, records } = await imported(across('2023-24', '2024-25'), { set: { ...set, reporter: 'AU' } });
    expect(records).toEqual([]);
    expect(questions).toMatchObject([{ kind: 'fiscalStart', examples: ['2024-25', '2023-24'] }]);
    expect(questions[0].answers.map(({ options }) => options.fiscalStart)).toEqual([7, 4, 10]);
    expect(questions[0].answers[0].label.params).toEqual({ example: '2024-25', from: '2024-07', to: '2025-06' });
  });

  test('is refused where it cannot apply', async () => {
    const { run } = await importer();
    await expect(run(across('2023', '2024'), { set, fiscalStart: 4 })).rejects.toMatchObject({
      code: 'fiscalStartUnused',
    });
    await expect(run(across('2023-24'), { set, fiscalStart: 1 })).rejects.toMatchObject({ code: 'fiscalYearSpansTwo' });
  });
});

test('exported periods import again as they were', async () => {
  const dates = ['2019', '2020-Q2', '2020-H2', '2021-04/2022-03', '2023-01/2023-10', '2024-02', '2024-03-09'];
  const { workspace } = await holding(down('Date', ...dates), { set });
  const layout = { columns: ['date', 'flow', 'reporter', 'partner', 'valueUsd'], language: 'en', summaries: [] };
  for (const format of ['csv', 'xlsx', 'parquet']) {
    const path = join(temporaryDir(), `records.${format}`);
    const content = { kind: 'records', filter: {}, sort: [], layout };
    await writeExport(await readerOf(workspace), content, { format, path, now: 0, fictional: false, showFiles: true });
    const { records, summary } = await imported([path]);
    expect(records.map(({ date }) => date).sort()).toEqual(dates.toSorted());
    expect(summary).toMatchObject({ from: '2019', to: '2024-03-09' });
  }
});

describe('a file that meets stored periods of another length', () => {
  const dated = (dates, value) => ({
    [`${value}.csv`]: lines('Date,Partner,valueUsd', ...dates.map((date) => `${date},Chile,${value}`)),
  });
  const FY = '2023-04/2024-03';

  test.each([
    [['2024-02', '2024-03', '2024-04'], ['2024-Q1'], 101],
    [['2023', '2024-01/2024-10'], ['2024-01/2024-11'], 101],
    [['2023-Q1', '2024-Q1'], [FY], 101],
    [[FY], ['2023-Q2', '2023-Q3', '2023-Q4', '2024-Q1'], 4],
  ])('replaces what it holds of %j with %j', async (stored, later, left) => {
    const { run, total } = await holding(dated(stored, 100), { set });
    expect(await run(dated(later, 1), { set })).toMatchObject({ ready: false, overlap: { cannotReplace: null } });
    await run(dated(later, 1), { set, overlap: 'replace' });
    expect((await total()).valueUsd).toBe(left);
  });

  test('cannot replace a period of which it has a part, and passes one that it does not reach', async () => {
    const { run } = await holding(dated([FY], 100), { set });
    for (const part of ['2024-02', '2023', '2024'])
      expect((await run(dated([part], 1), { set })).overlap.cannotReplace).not.toBeNull();
    expect(await run(dated(['2023-Q1', '2024-04/2025-03'], 1), { set })).toMatchObject({ ready: true, overlap: null });
  });
});
