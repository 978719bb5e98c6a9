import { AppError } from '../../contract/catalogue.ts';
import type { Rule } from '../../contract/data/fields/index.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { MAX_SQL_LENGTH, valueOf, type Value } from '../formula/index.ts';
import { allOf, sql, type Sql } from '../sql/index.ts';

const TEXT = sql`lower(coalesce(${sql.column('description')}, ${sql.column('product')}))`;

/** DuckDB takes as long to lower the rules' words as to plan all the rest. In ASCII, it would give the same. */
const lowered = (word: string): Sql =>
  /^[ -~]*$/.test(word) ? sql.text(word.toLowerCase()) : sql`lower(${sql.text(word)})`;

/** The label of the first rule that holds. Words are looked for in the description, or in the product name of a record that has none. */
export function valueOfRules(rules: Rule[], conditionOf: (filter: Filter) => Sql): Value {
  if (rules.length === 0) return valueOf('text', sql`NULL::VARCHAR`);
  // A lambda lowers the text once for all rules, but cannot hold the subqueries of a filter.
  const isByWords = rules.every(({ filter }) => !filter);
  const text = isByWords ? sql`it` : TEXT;
  let length = 0;
  const cases = rules.map(({ words, filter, label }) => {
    const tests = (words.match(/\S+/g) ?? []).map((word) => sql`contains(${text}, ${lowered(word)})`);
    const own = sql`WHEN ${allOf(filter ? [conditionOf(filter), ...tests] : tests)} THEN ${sql.text(label)}`;
    if ((length += own.text.length) > MAX_SQL_LENGTH) throw new AppError('fieldTooLarge');
    return own;
  });
  const first = sql`(CASE ${sql.join(cases, ' ')} END)`;
  return valueOf('text', isByWords ? sql`list_transform([${TEXT}], lambda it: ${first})[1]` : first);
}
