import { AppError } from '../../../contract/catalogue.ts';
import { MINUTE } from '../../../engine/runtime/clock.ts';
import type { Caller } from '../../http/index.ts';
import type { Stored } from '../../limits.ts';
import type { Workspace } from '../../workspace.ts';
import { hashOf, newSecret } from './secrets.ts';
import { readSignInSettings } from './settings.ts';
import { readCaller } from './users.ts';

/** Use renews a device's token only this close to its end. */
const RENEWAL_MS = 120 * MINUTE;
/** Use is noted no more often than this, which spares a write on every call. */
const NOTED_MS = MINUTE;
export const LOGIN_LINK_MINUTES = 60;

export interface IssuedToken {
  token: string;
  expiresAt: number;
  minutes: number;
}

export interface TokenDetails {
  label?: string;
  address?: string;
  bySso?: boolean;
  idToken?: string;
  /** Makes an API token, which lasts this long whether it is used or not. */
  fixedMinutes?: number;
}

export async function issueToken(
  { db, clock }: Stored,
  userId: number,
  details: TokenDetails = {},
): Promise<IssuedToken> {
  const token = newSecret();
  const now = clock.now();
  const minutes = details.fixedMinutes ?? (await readSignInSettings(db)).tokenMinutes;
  const expiresAt = now + minutes * MINUTE;
  await db
    .insertInto('tokens')
    .values({
      hash: hashOf(token),
      user_id: userId,
      kind: details.fixedMinutes === undefined ? 'device' : 'api',
      label: details.label ?? null,
      address: details.address ?? null,
      by_sso: Number(details.bySso ?? false),
      id_token: details.idToken ?? null,
      created_at: now,
      expires_at: expiresAt,
    })
    .execute();
  return { token, expiresAt, minutes };
}

/** What the sign-on provider gave for this sign-in, if it was by one. */
export async function idTokenOf({ db }: Stored, token: string): Promise<string | undefined> {
  const stored = await db.selectFrom('tokens').select('id_token').where('hash', '=', hashOf(token)).executeTakeFirst();
  return stored?.id_token ?? undefined;
}

export async function authenticate({ db, clock }: Stored, token: string): Promise<Caller | undefined> {
  const now = clock.now();
  const stored = await db.selectFrom('tokens').selectAll().where('hash', '=', hashOf(token)).executeTakeFirst();
  if (!stored || stored.expires_at <= now) return undefined;
  if (now - (stored.used_at ?? stored.created_at) >= NOTED_MS) {
    const renews = stored.kind === 'device' && stored.expires_at - now <= RENEWAL_MS;
    const expires_at = renews ? now + (await readSignInSettings(db)).tokenMinutes * MINUTE : stored.expires_at;
    await db.updateTable('tokens').set({ used_at: now, expires_at }).where('hash', '=', stored.hash).execute();
  }
  return readCaller(db, stored.user_id);
}

export async function revokeToken({ db, events }: Workspace, token: string): Promise<void> {
  const gone = await db.deleteFrom('tokens').where('hash', '=', hashOf(token)).returning('user_id').executeTakeFirst();
  if (gone) await events.publish('session', { userId: gone.user_id });
}

/** Revokes a user's tokens, login links and sign-ins under way, and tells their windows. */
export async function endSessions(
  { db, events }: Pick<Workspace, 'db' | 'events'>,
  userId: number,
  keepToken = '',
): Promise<void> {
  await db.deleteFrom('tokens').where('user_id', '=', userId).where('hash', '!=', hashOf(keepToken)).execute();
  await db.deleteFrom('login_codes').where('user_id', '=', userId).execute();
  await db.deleteFrom('challenges').where('user_id', '=', userId).execute();
  await events.publish('session', { userId, db });
}

/** The path of a page that signs the user in, once. */
export async function createLoginLink({ db, clock }: Stored, userId: number): Promise<string> {
  const code = newSecret();
  await db
    .insertInto('login_codes')
    .values({ hash: hashOf(code), user_id: userId, expires_at: clock.now() + LOGIN_LINK_MINUTES * MINUTE })
    .execute();
  return `/set-token?code=${code}`;
}

/** Gives the user whom the link signs in. */
export async function redeemLoginCode({ db, clock }: Stored, code: string): Promise<number> {
  const spent = await db.deleteFrom('login_codes').where('hash', '=', hashOf(code)).returningAll().executeTakeFirst();
  if (!spent || spent.expires_at <= clock.now()) throw new AppError('loginLinkInvalid');
  return spent.user_id;
}

export async function deleteExpiredSecrets({ db, clock }: Stored): Promise<void> {
  for (const table of ['tokens', 'login_codes', 'challenges'] as const) {
    await db.deleteFrom(table).where('expires_at', '<=', clock.now()).execute();
  }
}
