import { z } from 'zod';
import type { SignIn } from '../../../contract/accounts/auth/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import { CLIENT_HEADER, TOKEN_COOKIE } from '../../../contract/core/call.ts';
import { MINUTE } from '../../../engine/runtime/clock.ts';
import { inTransaction } from '../../db/index.ts';
import type { CallContext } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { peekChallenge, setChallenge, solveChallenge } from './challenges.ts';
import { deviceLabel } from './device.ts';
import { newSecret } from './secrets.ts';
import { issueToken, revokeToken, type IssuedToken } from './tokens.ts';
import { spendTotpCode } from './totp.ts';
import { readAccount, type Account } from './users.ts';

/** The cookie outlives the token's first term, since use renews the token. The server decides when it has ended. */
const COOKIE_SECONDS = 30 * 24 * 60 * 60;
const SECOND_STEP_MS = 5 * MINUTE;

const waySchema = z.object({
  bySso: z.boolean().optional(),
  idToken: z.string().optional(),
  needsPassword: z.literal(true).optional(),
});
type Way = z.infer<typeof waySchema>;

function handOver({ token, minutes }: IssuedToken, { request, reply }: CallContext): SignIn {
  if (request.headers[CLIENT_HEADER] !== 'browser') return { access_token: token, expires_in: minutes };
  // Behind a proxy that ends TLS, only these tell that the site is served over https.
  const { origin, 'x-forwarded-proto': forwarded } = request.headers;
  const secure = origin?.startsWith('https:') || forwarded === 'https' ? { secure: true } : {};
  void reply.setCookie(TOKEN_COOKIE, token, {
    httpOnly: true,
    sameSite: 'lax',
    path: '/',
    maxAge: COOKIE_SECONDS,
    ...secure,
  });
  return { expires_in: minutes };
}

/** Gives the client a token, with no further question. */
export async function openSession(
  workspace: Workspace,
  context: CallContext,
  account: Account,
  way: Way = {},
): Promise<SignIn> {
  if (account.disabled) throw new AppError('accountDisabled');
  const issued = await inTransaction(workspace.db, async (db) => {
    const now = await db
      .updateTable('users')
      .set({ signed_in_at: workspace.clock.now() })
      .where('id', '=', account.id)
      .returning(['password_hash', 'disabled'])
      .executeTakeFirst();
    // A password that was replaced while it was being checked must not leave a token behind.
    if (now?.password_hash !== account.password_hash || now.disabled) throw new AppError('signInExpired');
    const details = {
      label: deviceLabel(context),
      address: context.request.ip,
      bySso: way.bySso,
      idToken: way.idToken,
    };
    await workspace.events.publish('session', { userId: account.id, db });
    return issueToken({ ...workspace, db }, account.id, details);
  });
  return { ...handOver(issued, context), needsPassword: way.needsPassword };
}

/** Every way to sign in ends here. An account with an authenticator app gets a ticket for `passSecondStep` instead. */
export async function admit(
  workspace: Workspace,
  context: CallContext,
  account: Account,
  way: Way = {},
): Promise<SignIn> {
  if (account.totp_secret === null || account.disabled) return openSession(workspace, context, account, way);
  const ticket = newSecret();
  const terms = { userId: account.id, lastsMs: SECOND_STEP_MS, data: way };
  await setChallenge(workspace, { kind: 'second-step', subject: ticket }, terms);
  throw new AppError('totpRequired', { ticket });
}

export async function passSecondStep(
  workspace: Workspace,
  context: CallContext,
  ticket: string,
  code: string,
): Promise<SignIn> {
  const challenge = { kind: 'second-step', subject: ticket };
  const waiting = await peekChallenge(workspace, challenge);
  const account = waiting?.userId ? await readAccount(workspace.db, waiting.userId) : undefined;
  if (!waiting || !account?.totp_secret) throw new AppError('signInExpired');
  await spendTotpCode(workspace, account.id, account.totp_secret, code);
  if (!(await solveChallenge(workspace, challenge))) throw new AppError('signInExpired');
  return openSession(workspace, context, account, waiting.data(waySchema));
}

export async function closeSession(workspace: Workspace, { token, reply }: CallContext): Promise<null> {
  if (token === undefined) return null;
  void reply.clearCookie(TOKEN_COOKIE, { path: '/' });
  await revokeToken(workspace, token);
  return null;
}
