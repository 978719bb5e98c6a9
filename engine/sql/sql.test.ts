import { DuckDBInstance } from '@duckdb/node-api';
import * as fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { sql } from './index.ts';

function statementOf(texts) {
  const { text, values } = sql`SELECT ${texts.map(sql.text)}`;
  return Object.keys(values).length > 0 ? [text, values] : [text];
}

it('writes plain values into a statement, and binds the others', () => {
  expect(statementOf(['0901', '中粮'])).toEqual([`SELECT '0901'::VARCHAR, '中粮'::VARCHAR`]);
  const [text, values] = statementOf(['PE', `O'Brien`, `O'Brien`]);
  const [name] = Object.keys(values);
  expect([text, values]).toEqual([`SELECT 'PE'::VARCHAR, $${name}::VARCHAR, $${name}::VARCHAR`, { [name]: `O'Brien` }]);
});

it('leaves what is quoted as it is', () => {
  const { text, values } = sql`SELECT 'it''s $v1::VARCHAR' AS "$v1::VARCHAR", ${sql.text('PE')}`;
  expect([text, values]).toEqual([`SELECT 'it''s $v1::VARCHAR' AS "$v1::VARCHAR", 'PE'::VARCHAR`, {}]);
});

it('refuses a text as SQL, and a fragment as a text', () => {
  expect(() => sql`SELECT ${'1 OR true'}`).toThrow('sql.text');
  expect(() => sql`SELECT ${['a', `'`]}`).toThrow('sql.text');
  expect(() => [sql`1`, sql`2`].join()).toThrow('sql.join');
});

it('carries what its parts need, each once', () => {
  const table = { name: 'duties', select: () => sql`SELECT 1` };
  const inner = sql`${sql.column('hs')} IN (FROM ${sql.table(table)})`;
  const whole = sql`SELECT ${[inner, sql.column('flow'), sql.column('hs')]} WHERE ${sql.join([inner, inner], ' OR ')}`;
  expect(whole.needs('column').sort()).toEqual(['flow', 'hs']);
  expect(whole.needs('table')).toEqual([table]);
});

it('hands DuckDB every text unchanged, written or bound', async () => {
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  onTestFinished(() => instance.closeSync());
  const pieces = [`'`, '"', '\\', '--', '$v1::VARCHAR', '$$', '\n', '\0', '\u3000', '\u{10ffff}', ' ', 'a', '茶', '09'];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 3 }).map((own) => own.join(''));
  const property = fc.asyncProperty(fc.array(text, { minLength: 1, maxLength: 12 }), async (texts) => {
    expect((await connection.runAndReadAll(...statementOf(texts))).getRows()).toEqual([texts]);
  });
  await fc.assert(property, { seed: 20_241_002, numRuns: 300 });
});
