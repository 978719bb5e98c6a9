import { z } from 'zod';
import { DAY, HOUR, MINUTE, SECOND } from '../../../engine/runtime/clock.ts';
import { reasonOf } from '../../../engine/runtime/errors.ts';
import { fromJson } from '../../db/index.ts';
import type { Feature } from '../../http/index.ts';
import type { Stored } from '../../limits.ts';
import { refusalOf, type Mail, type Providers } from '../../providers/index.ts';
import { repeat } from '../../../engine/runtime/repeat.ts';
import type { Workspace } from '../../workspace.ts';

const POLL_MS = 400;
/** Longer than one attempt can take. A process that dies in the middle leaves its mail to another after this. */
const LEASE_MS = 2 * MINUTE;
const RETRY_MS = [5 * SECOND, 20 * SECOND, MINUTE, 3 * MINUTE, 10 * MINUTE];

const attachmentsSchema = z.array(z.object({ name: z.string(), base64: z.string() }));

/** Stores a mail to be sent. Given a transaction, the mail goes only if that commits. */
export async function queueMail({ db, clock }: Stored, mail: Mail, usefulForMs = 3 * DAY, delayMs = 0): Promise<void> {
  const now = clock.now();
  await db
    .insertInto('outbox')
    .values({
      recipient: mail.to,
      subject: mail.subject,
      body: mail.text,
      attachments: mail.attachments && JSON.stringify(mail.attachments),
      next_attempt_at: now + delayMs,
      expires_at: now + usefulForMs,
    })
    .execute();
}

export function outboxFeature(
  { db, clock, log }: Workspace,
  providers: Providers,
  onOutage: (error: unknown) => Promise<void>,
): Feature {
  let stopping = false;

  /** False when nothing is due. */
  async function sendNext(): Promise<boolean> {
    const now = clock.now();
    const row = await db
      .selectFrom('outbox')
      .selectAll()
      .where('next_attempt_at', '<=', now)
      .where('expires_at', '>', now)
      // Fresh mail first: someone may be waiting for a code.
      .orderBy('attempts')
      .orderBy('id')
      .limit(1)
      .executeTakeFirst();
    if (!row) return false;
    const update = db.updateTable('outbox').where('id', '=', row.id);
    const claim = await update
      .set({ attempts: row.attempts + 1, next_attempt_at: now + LEASE_MS })
      .where('attempts', '=', row.attempts)
      .executeTakeFirst();
    if (claim.numUpdatedRows === 0n) return true;
    try {
      const attachments = fromJson(attachmentsSchema, row.attachments ?? '[]');
      await providers.mail?.send({ to: row.recipient, subject: row.subject, text: row.body, attachments });
    } catch (error) {
      log(reasonOf(error), `sending mail ${row.id}, attempt ${row.attempts + 1}`);
      if (refusalOf(error) !== 'permanent') {
        await update.set({ next_attempt_at: clock.now() + (RETRY_MS[row.attempts] ?? HOUR) }).execute();
        await onOutage(error);
        return true;
      }
    }
    // The text may hold a code, so nothing of it is kept.
    await db.deleteFrom('outbox').where('id', '=', row.id).execute();
    return true;
  }

  async function sendDue(): Promise<void> {
    while (providers.mail && !stopping && (await sendNext()));
  }

  return {
    handlers: {},
    background() {
      const sender = repeat(POLL_MS, sendDue, (error) => log(error, 'reading the outbox'));
      return {
        stop() {
          stopping = true;
          return sender.stop();
        },
      };
    },
    async tidy() {
      await db.deleteFrom('outbox').where('expires_at', '<=', clock.now()).execute();
    },
  };
}
