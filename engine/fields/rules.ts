import { AppError } from '../../contract/catalogue.ts';
import type { Rule } from '../../contract/data/fields/index.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { MAX_SQL_LENGTH, valueOf, type Value } from '../formula/index.ts';
import { LOWER_GOODS } from '../query/index.ts';
import { allOf, sql, type Sql } from '../sql/index.ts';

const STRETCH = 25;

/** DuckDB takes as long to lower the rules' words as to plan all the rest. In ASCII, it would give the same. */
const lowered = (word: string): Sql =>
  /^[ -~]*$/.test(word) ? sql.text(word.toLowerCase()) : sql`lower(${sql.text(word)})`;

/** The runs of a rule's words that need no escape in a pattern, and that lower alike everywhere. */
const cluesOf = ({ words }: Rule): string[] =>
  (words.match(/[A-Za-z\d\p{Script=Han}]+/gu) ?? []).map((run) => run.toLowerCase());

/** A pattern that a text matches if any of these rules holds for it. Few and long clues let the fewest others through. */
function patternOf(rules: Rule[]): string | undefined {
  const clues = rules.map(cluesOf);
  if (clues.some((own) => own.length === 0)) return undefined;
  const worth = (clue: string): number => clues.filter((own) => own.includes(clue)).length * clue.length;
  return [...new Set(clues.map((own) => own.toSorted((a, b) => worth(b) - worth(a))[0]))].join('|');
}

/** The label of the first rule that holds. Words are looked for in the description, or in the product name of a record that has none. */
export function valueOfRules(rules: Rule[], conditionOf: (filter: Filter) => Sql): Value {
  if (rules.length === 0) return valueOf('text', sql`NULL::VARCHAR`);
  let length = 0;
  const cases = rules.map(({ words, filter, label }) => {
    const tests = (words.match(/\S+/g) ?? []).map((word) => sql`contains(${LOWER_GOODS}, ${lowered(word)})`);
    const own = sql`WHEN ${allOf(filter ? [conditionOf(filter), ...tests] : tests)} THEN ${sql.text(label)}`;
    if ((length += own.text.length) > MAX_SQL_LENGTH) throw new AppError('fieldTooLarge');
    return own;
  });
  // One search for a pattern costs as much as trying five rules, and spares most records a whole stretch of them.
  const stretches: Sql[] = [];
  for (let start = 0; start < rules.length; start += STRETCH) {
    const label = sql`CASE ${sql.join(cases.slice(start, start + STRETCH), ' ')} END`;
    const pattern = rules.length > STRETCH ? patternOf(rules.slice(start, start + STRETCH)) : undefined;
    stretches.push(
      pattern ? sql`CASE WHEN regexp_matches(${LOWER_GOODS}, ${sql.literal(pattern)}) THEN ${label} END` : label,
    );
  }
  return valueOf('text', sql`coalesce(${stretches}, NULL)`);
}
