import { z } from 'zod';
import { CODE_MINUTES, type SignIn } from '../../../contract/accounts/auth/index.ts';
import { AppError, type MessageCode } from '../../../contract/catalogue.ts';
import { withLocale } from '../../../contract/core/locale-path.ts';
import { API_BASE } from '../../../contract/core/call.ts';
import { localeSchema, type Locale } from '../../../contract/core/messages.ts';
import { SSO_MINUTES, SSO_RETURN_PATH, ssoCalls } from '../../../contract/accounts/sso/index.ts';
import { MINUTE } from '../../../engine/runtime/clock.ts';
import { reasonOf } from '../../../engine/runtime/errors.ts';
import type { CallContext, Feature } from '../../http/index.ts';
import { spend, type Limit } from '../../limits.ts';
import {
  identitySchema,
  ssoChecksSchema,
  wasDeclined,
  type Identity,
  type Providers,
  type SsoProvider,
} from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import {
  accountCodes,
  admit,
  closeSession,
  Courier,
  hashOf,
  idTokenOf,
  mailbox,
  newSecret,
  readAccount,
  peekChallenge,
  setChallenge,
  solveChallenge,
} from '../auth/index.ts';
import { accountOf, addressToProve, joinableAccount, knownAccount, link } from './accounts.ts';

const STARTS: Limit = { name: 'sso', count: 60, windowMs: 10 * MINUTE };
const RETURN_MS = 2 * MINUTE;

const attemptSchema = z.object({
  checks: ssoChecksSchema,
  verifierHash: z.string(),
  returnPort: z.number().optional(),
  locale: localeSchema,
});
type Attempt = z.infer<typeof attemptSchema>;
const returnSchema = z.object({ identity: identitySchema, locale: localeSchema });

interface Proof {
  code: string;
  verifier: string;
}

/** Always a page of ours, or this computer's desktop app. */
function returnAddress(attempt: Attempt | undefined, outcome: { sso: string } | { error: MessageCode }): string {
  const query = new URLSearchParams(outcome).toString();
  if (attempt?.returnPort) return `http://127.0.0.1:${attempt.returnPort}${SSO_RETURN_PATH}?${query}`;
  return withLocale(`/set-token?${query}`, attempt?.locale ?? 'en');
}

export function ssoFeature(workspace: Workspace, _config: unknown, providers: Providers): Feature<typeof ssoCalls> {
  const { db } = workspace;
  const codes = accountCodes(db, new Courier(workspace, providers), 'join');
  const redirectUri = (): string => providers.publicUrl() + API_BASE + ssoCalls.ssoCallback.path;
  // The library's errors carry the provider's whole answer, codes included, so only their words are logged.
  const log = (error: unknown, doing: string): void =>
    workspace.log(
      error instanceof Error && error.cause instanceof Error
        ? `${error.message}: ${error.cause.message}`
        : reasonOf(error),
      doing,
    );

  function provider(): SsoProvider {
    if (!providers.sso) throw new AppError('ssoNotOffered');
    return providers.sso;
  }

  async function verifyAnswer(attempt: Attempt, requestUrl: string): Promise<string> {
    const answer = new URL(redirectUri());
    answer.search = new URL(requestUrl, answer).search;
    const identity = await provider().finish(answer, attempt.checks);
    const code = newSecret();
    const terms = { answer: attempt.verifierHash, lastsMs: RETURN_MS, data: { identity, locale: attempt.locale } };
    await setChallenge(workspace, { kind: 'sso-return', subject: code }, terms);
    return code;
  }

  /** Anyone can type an address at a provider, so the account's own mailbox has to agree. */
  async function askForCode(identity: Identity, email: string, locale: Locale, context: CallContext): Promise<never> {
    await codes.send(mailbox({ email }), locale, context).catch((error: unknown) => {
      // The code of a moment ago still works.
      if (!(error instanceof AppError && error.code === 'codeTooSoon')) throw error;
    });
    const ticket = newSecret();
    await setChallenge(
      workspace,
      { kind: 'sso-join', subject: ticket },
      { lastsMs: CODE_MINUTES * MINUTE, data: identity },
    );
    throw new AppError('ssoCodeRequired', { ticket, email });
  }

  async function signIn({ code, verifier }: Proof, mayRegister: boolean, context: CallContext): Promise<SignIn> {
    const solved = await solveChallenge(workspace, { kind: 'sso-return', subject: code }, { answer: hashOf(verifier) });
    if (!solved) throw new AppError('ssoRefused');
    const { identity, locale } = solved.data(returnSchema);
    const email = await addressToProve(db, identity);
    if (email && providers.mail) return askForCode(identity, email, locale, context);
    const account = await accountOf(workspace, identity, mayRegister ? locale : undefined);
    return admit(workspace, context, account, { bySso: true, idToken: identity.idToken });
  }

  return {
    handlers: {
      async ssoStart({ returnPort, locale = 'en' }, { request }) {
        await spend(workspace, STARTS, request.ip);
        const { url, checks } = await provider()
          .begin(redirectUri(), locale)
          .catch((error: unknown) => {
            log(error, 'reaching the sign-in provider');
            throw new AppError('ssoUnreachable');
          });
        const verifier = newSecret();
        const data: Attempt = { checks, verifierHash: hashOf(verifier), returnPort, locale };
        await setChallenge(workspace, { kind: 'sso', subject: checks.state }, { lastsMs: SSO_MINUTES * MINUTE, data });
        return { url, verifier };
      },
      async ssoCallback({ state = '' }, { request, reply }) {
        const attempt = (await solveChallenge(workspace, { kind: 'sso', subject: state }))?.data(attemptSchema);
        let outcome: Parameters<typeof returnAddress>[1] = { error: 'ssoRefused' };
        try {
          if (attempt) outcome = { sso: await verifyAnswer(attempt, request.url) };
        } catch (error) {
          if (wasDeclined(error)) outcome = { error: 'ssoDeclined' };
          else log(error, "verifying the sign-in provider's answer");
        }
        void reply.status(303).header('location', returnAddress(attempt, outcome));
        return '';
      },
      async ssoIdentity({ code, verifier }) {
        const solved = await peekChallenge(workspace, { kind: 'sso-return', subject: code }, hashOf(verifier));
        if (!solved) throw new AppError('ssoRefused');
        const { identity } = solved.data(returnSchema);
        const account =
          (await knownAccount(db, identity)) ??
          (await addressToProve(db, identity)) ??
          (await joinableAccount(db, identity));
        return { registered: account !== undefined, name: identity.name, email: identity.email };
      },
      ssoLogin: (proof, context) => signIn(proof, false, context),
      ssoRegisterAndLogin: (proof, context) => signIn(proof, true, context),
      async ssoJoin({ ticket, vCode }, context) {
        const challenge = { kind: 'sso-join', subject: ticket };
        const identity = (await peekChallenge(workspace, challenge))?.data(identitySchema);
        if (!identity?.email) throw new AppError('signInExpired');
        const { id } = await codes.spend(mailbox({ email: identity.email }), vCode);
        if (!(await solveChallenge(workspace, challenge)) || (await knownAccount(db, identity)))
          throw new AppError('signInExpired');
        await link(workspace, identity, id);
        return admit(workspace, context, await readAccount(db, id), { bySso: true, idToken: identity.idToken });
      },
      async ssoLogout(_input, context) {
        const idToken = context.token && (await idTokenOf(workspace, context.token));
        await closeSession(workspace, context);
        const url = await providers.sso?.logoutUrl(`${providers.publicUrl()}/sign-in`, idToken).catch(() => null);
        return { url: url ?? null };
      },
    },
  };
}
