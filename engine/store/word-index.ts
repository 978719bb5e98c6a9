import { sql, type Sql } from '../sql/index.ts';

/** For a word that occurs more often than once in this many records, a list takes much room and saves little time. */
const RECORDS_PER_COMMON_WORD = 3;

/** Small groups let a search skip the lists of all other words, and ids take far less room as differences. */
export const WORD_INDEX_PARQUET = sql`FORMAT parquet, COMPRESSION snappy, PARQUET_VERSION V2, ROW_GROUP_SIZE 8192,
  DICTIONARY_SIZE_LIMIT 0, PRESERVE_ORDER false`;

/**
 * Part of the stored format: each `word` of the search text, with the `ids` of its records, or NULL for a common one. Words
 * are split at spaces and line feeds alone, so a text without those is in a record exactly if it is in one of its words.
 */
export function wordIndexSql(records: Sql, count: number): Sql {
  return sql`SELECT word, CASE WHEN count(*) <= ${count / RECORDS_PER_COMMON_WORD} THEN list(id) END AS ids
    FROM (SELECT id, unnest(string_split(replace(search_text, chr(10), ' '), ' ')) AS word FROM ${records})
    WHERE word <> '' GROUP BY word`;
}

export const commonWordsSql = (index: Sql): Sql => sql`SELECT word FROM ${index} WHERE ids IS NULL ORDER BY word`;
