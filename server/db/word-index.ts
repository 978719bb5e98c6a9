import { sql, SqliteIntrospector } from 'kysely';
import type { Db } from '../../engine/db/index.ts';

// Each database indexes the same words, which we cut ourselves: neither has a tokenizer for Chinese.

/** The words of an article's title and summary, and those of all of it. */
export type WordColumn = 'words_head' | 'words_whole';

const HAN = /\p{Script=Han}/u;
const HAN_LENGTH = 3;
const MAX_LENGTH = 40;

const isSqlite = (db: Db): boolean => db.introspection instanceof SqliteIntrospector;

/** Chinese has no spaces, so a "word" starts at each of its characters. */
function wordsOf(run: string): string[] {
  const letters = Array.from(run);
  if (!HAN.test(run)) return [letters.slice(0, MAX_LENGTH).join('')];
  return letters.map((_letter, at) => letters.slice(at, at + HAN_LENGTH).join(''));
}

/** So many words begin with one or two letters that PostgreSQL is slow to gather them. These starts are words of their own. */
const SHORT_START = /^[a-z\d]{1,2}/;
const isShortStart = (start: string): boolean => SHORT_START.exec(start)?.[0] === start;

function withShortStarts(word: string): string[] {
  const start = SHORT_START.exec(word)?.[0];
  return start ? [word, start, start.charAt(0)] : [word];
}

/** What to store in a word column, for texts that hold only letters, digits and spaces. */
export const indexedWords = (...texts: string[]): string =>
  [
    ...new Set(
      texts
        .flatMap((text) => text.match(/\S+/g) ?? [])
        .flatMap(wordsOf)
        .flatMap(withShortStarts),
    ),
  ].join(' ');

const vectorOf = (column: WordColumn) => sql`array_to_tsvector(string_to_array(${sql.ref(column)}, ' '))`;

export async function createWordIndex(db: Db): Promise<void> {
  if (!isSqlite(db)) {
    for (const column of ['words_head', 'words_whole'] as const)
      await sql`create index ${sql.id(`articles_by_${column}`)} on articles using gin (${vectorOf(column)})`.execute(
        db,
      );
    return;
  }
  const add =
    'insert into article_words (rowid, words_head, words_whole) values (new.id, new.words_head, new.words_whole);';
  const remove = `insert into article_words (article_words, rowid, words_head, words_whole)
    values ('delete', old.id, old.words_head, old.words_whole);`;
  for (const statement of [
    `create virtual table article_words using fts5 (words_head, words_whole, content = articles, content_rowid = id,
      tokenize = ascii, detail = column, prefix = '1 2')`,
    `insert into article_words (article_words) values ('rebuild')`,
    `create trigger article_added after insert on articles begin ${add} end`,
    `create trigger article_removed after delete on articles begin ${remove} end`,
    `create trigger article_changed after update of words_head, words_whole on articles begin ${remove} ${add} end`,
  ])
    await sql.raw(statement).execute(db);
}

/** The articles in which, for each term, a word starts with it. A term holds only letters and digits. */
export async function articlesWithWords(db: Db, column: WordColumn, terms: string[]): Promise<Set<number>> {
  const starts = terms.flatMap((term) => {
    const words = wordsOf(term);
    return words.slice(0, Math.max(1, words.length - HAN_LENGTH + 1));
  });
  const { rows } = isSqlite(db)
    ? await sql<{ id: number }>`select rowid as id from article_words
        where article_words match ${starts.map((start) => `${column}: "${start}"*`).join(' AND ')}`.execute(db)
    : await db.transaction().execute(async (transaction) => {
        // For common words the planner would rather scan, and does not count on splitting every article's words.
        await sql`set local enable_seqscan = off`.execute(transaction);
        return sql<{ id: number }>`select id from articles
          where ${vectorOf(column)} @@ ${starts.map((start) => `'${start}'${isShortStart(start) ? '' : ':*'}`).join(' & ')}::tsquery`.execute(
          transaction,
        );
      });
  return new Set(rows.map(({ id }) => id));
}
