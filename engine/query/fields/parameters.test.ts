import { DuckDBInstance } from '@duckdb/node-api';
import * as fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { Parameters, withPlainValuesWritten } from './parameters.ts';

function statementOf(texts) {
  const parameters = new Parameters();
  const statement = `SELECT ${texts.map((text) => parameters.text(text)).join(', ')}`;
  return withPlainValuesWritten(statement, parameters.usedBy(statement));
}

it('writes plain values into a statement, and binds the others', () => {
  expect(statementOf(['0901', '中粮'])).toEqual([`SELECT '0901'::VARCHAR, '中粮'::VARCHAR`]);
  expect(statementOf(['PE', `O'Brien`])).toEqual([`SELECT 'PE'::VARCHAR, $v2::VARCHAR`, { v2: `O'Brien` }]);
});

it('leaves what is quoted as it is', () => {
  const quoted = `SELECT 'it''s $v1::VARCHAR' AS "$v1::VARCHAR", `;
  expect(withPlainValuesWritten(`${quoted}$v1::VARCHAR`, { v1: 'PE' })).toEqual([`${quoted}'PE'::VARCHAR`]);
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
