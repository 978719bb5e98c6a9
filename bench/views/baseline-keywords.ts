import type { Filter } from '../../contract/trade/query.ts';
import { textLiteral } from '../../engine/duckdb/index.ts';
import { commonWords } from '../../engine/query/suggestions/keyword-suggestions.ts';
import type { Asker } from './asker.ts';
import { FIGURES, GROWTH, type Source } from './baseline-sql.ts';

const [DESCRIPTIONS_READ, FIRST_KEYWORDS] = [3000, 12];
/** Keys that no word can be: of the records that have none of the words, and of all records. */
const [NONE, ALL] = ['(none)', '(all)'];

/** As a whole word, in ASCII, which is all that the generator writes. The plain search spares most texts the pattern. */
function wordIfFound(word: string): string {
  const lowered = word.toLowerCase();
  const edge = (character = ''): string => (/\d/.test(character) ? '[^0-9]' : '[^a-z]');
  const pattern = `(?:^|${edge(lowered[0])})\\Q${lowered}\\E(?:$|${edge(lowered.at(-1))})`;
  return `CASE WHEN contains(lowered, ${textLiteral(lowered)}) AND regexp_matches(lowered, ${textLiteral(pattern)})
    THEN ${textLiteral(word)} END`;
}

/** A FROM clause with each record once for each of its `keys`, which may name the `words` that it has. */
export function byKeyword(from: string, keywords: string[], keys = 'words'): string {
  const words = `list_filter([${keywords.map(wordIfFound).join(', ')}], lambda word: word IS NOT NULL)`;
  return `FROM (SELECT * EXCLUDE (description), unnest(${keys}) AS description
    FROM (SELECT *, ${words} AS words FROM (SELECT *, lower(description) AS lowered ${from})))`;
}

/** Finding phrases in the commonest descriptions is no work for SQL, so both sides do it with the same code. */
export async function keywordTotals({ run, from }: Source, filter: Filter): ReturnType<Asker['keywords']> {
  const descriptions = await run(`SELECT description, count(*)::FLOAT8 ${from(filter)}
    GROUP BY description ORDER BY 2 DESC, hash(description) LIMIT ${DESCRIPTIONS_READ}`);
  const suggested = commonWords(descriptions.map(([text, count]) => ({ text: String(text), records: Number(count) })));
  const keywords = suggested.slice(0, FIRST_KEYWORDS).map(({ word }) => word);
  const keys = `list_append(CASE WHEN len(words) > 0 THEN words ELSE ['${NONE}'] END, '${ALL}')`;
  const rows = await run(`SELECT description, ${[...FIGURES, ...GROWTH].join(', ')}
    ${byKeyword(from(filter), keywords, keys)}
    GROUP BY description ORDER BY sum(value_usd) DESC, sum(weight_kg) DESC NULLS LAST, lower(description)`);
  return [
    rows.filter(([key]) => key !== NONE && key !== ALL),
    rows.filter(([key]) => key === NONE).map((row) => row.slice(1, 1 + FIGURES.length)),
    rows.filter(([key]) => key === ALL).map((row) => row.slice(1)),
    suggested.map(({ word, records }) => [word, records]),
  ];
}
