import type { z } from 'zod';
import type { Stored } from '../../limits.ts';
import { hashOf } from './secrets.ts';

/** A question with one right answer that works once: a captcha, a sent code, or a step of a sign-in. */
export interface Challenge {
  kind: string;
  subject: string;
}

interface Terms {
  /** Without one, knowing the subject is the proof. */
  answer?: string;
  lastsMs: number;
  /** It then ends with the user's password. */
  userId?: number;
  data?: unknown;
}

export interface Solved {
  userId: number | null;
  data<Schema extends z.ZodType>(schema: Schema): z.output<Schema>;
}

const keyOf = ({ kind, subject }: Challenge): string => `${kind}:${hashOf(subject)}`;
const answerHash = ({ subject }: Challenge, answer = ''): string => hashOf(`${subject}\n${answer}`);

function solved(row: { user_id: number | null; data: string } | undefined): Solved | undefined {
  return row && { userId: row.user_id, data: (schema) => schema.parse(JSON.parse(row.data)) };
}

/** Replaces an earlier one of the same kind and subject. */
export async function setChallenge({ db, clock }: Stored, challenge: Challenge, terms: Terms): Promise<void> {
  const row = {
    user_id: terms.userId ?? null,
    answer_hash: answerHash(challenge, terms.answer),
    data: JSON.stringify(terms.data ?? null),
    tries: 0,
    expires_at: clock.now() + terms.lastsMs,
  };
  await db
    .insertInto('challenges')
    .values({ key: keyOf(challenge), ...row })
    .onConflict((conflict) => conflict.column('key').doUpdateSet(row))
    .execute();
}

/** Checks an answer without counting or spending it. Only for answers too long to guess. */
export async function peekChallenge(
  { db, clock }: Stored,
  challenge: Challenge,
  answer?: string,
): Promise<Solved | undefined> {
  return solved(
    await db
      .selectFrom('challenges')
      .select(['user_id', 'data'])
      .where('key', '=', keyOf(challenge))
      .where('answer_hash', '=', answerHash(challenge, answer))
      .where('expires_at', '>', clock.now())
      .executeTakeFirst(),
  );
}

/** The try is counted before the answer is looked at, so parallel guesses get no more tries than serial ones. */
export async function solveChallenge(
  { db, clock }: Stored,
  challenge: Challenge,
  { answer, tries = 1 }: { answer?: string; tries?: number } = {},
): Promise<Solved | undefined> {
  const key = keyOf(challenge);
  const counted = await db
    .updateTable('challenges')
    .set((row) => ({ tries: row('tries', '+', 1) }))
    .where('key', '=', key)
    .where('tries', '<', tries)
    .where('expires_at', '>', clock.now())
    .executeTakeFirst();
  if (counted.numUpdatedRows === 0n) return undefined;
  return solved(
    await db
      .deleteFrom('challenges')
      .where('key', '=', key)
      .where('answer_hash', '=', answerHash(challenge, answer))
      .returning(['user_id', 'data'])
      .executeTakeFirst(),
  );
}
