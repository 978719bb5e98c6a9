import type { FileOptions } from '../../../contract/data/imports/index.ts';
import type { Row } from '../detect/header.ts';
import { textIn } from '../detect/note-signs.ts';
import type { Plan } from '../detect/plan.ts';
import { answer, ask, meaningOf } from '../detect/questions.ts';
import { rowsAt } from '../rows/examples.ts';
import type { Scratch } from '../scratch.ts';
import { setAside, STAGED } from '../staging.ts';

const LONGEST_NAME = 60;

/** An answer goes by the row's text, so that it holds for the same note in the next file. */
const nameOf = (row: Row): string => Array.from(textIn(row)).slice(0, LONGEST_NAME).join('').trim();
const linesOf = (rows: Row[]): string => rows.map(({ line }) => line).join(', ');

/** Asks whether the rows that may be notes are, and sets aside those that the user said to skip. */
export async function settleDoubtfulNotes(scratch: Scratch, plan: Plan, ofFile: string): Promise<void> {
  const { doubtfulNotes = [] } = plan.table;
  if (doubtfulNotes.length === 0) return;
  // A row that makes no record needs no answer. Its number may be a code or a rank.
  const records = await scratch.rows<{ line: number }>(
    `SELECT DISTINCT line FROM ${STAGED} WHERE ${ofFile} AND problem IS NULL AND line IN (${linesOf(doubtfulNotes)})`,
  );
  const { skip, open } = Object.groupBy(
    doubtfulNotes.filter((row) => records.some(({ line }) => line === row.line)),
    (row) => ['skip', 'add'].find((each) => each === meaningOf(plan, 'rows', nameOf(row))) ?? 'open',
  );
  if (skip) await setAside(scratch, `${ofFile} AND line IN (${linesOf(skip)})`, 'rejected', 'rowIsNote');
  if (!open) return;
  const names = [...new Set(open.map(nameOf))];
  const all = (meaning: string): FileOptions => ({
    means: Object.fromEntries(names.map((name) => [`rows:${name}`, meaning])),
  });
  ask(
    plan,
    'rowsMayBeNotes',
    { examples: names.slice(0, 5).join('; ') },
    {
      kind: 'means',
      examples: names,
      rows: await rowsAt(scratch, plan, linesOf(open)),
      answers: [answer('answerNotes', {}, all('skip')), answer('answerRecords', {}, all('add'))],
    },
  );
}
