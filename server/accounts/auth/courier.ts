import { randomInt } from 'node:crypto';
import { CODE_MINUTES, CODE_TRIES, type CodeSent } from '../../../contract/accounts/auth/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import type { Locale } from '../../../contract/core/messages.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../../engine/runtime/clock.ts';
import { reasonOf } from '../../../engine/runtime/errors.ts';
import { resetLimit, spend, tryToSpend, type Limit } from '../../limits.ts';
import { addressOf, CountryNotServed, refusalOf, type Mail, type Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { reportOutage } from '../../platform/messages/index.ts';
import { queueMail } from '../../platform/outbox/index.ts';
import { setChallenge, solveChallenge, type Challenge } from './challenges.ts';
import { activationLetter, changeLetter, codeLetter, type CodePurpose, type SecurityChange } from './letters.ts';
import { newSecret } from './secrets.ts';
import { readSignInSettings } from './settings.ts';
import type { Account, Recipient } from './users.ts';

export const SENDS_PER_ADDRESS: Limit = { name: 'sends-to', count: 10, windowMs: HOUR };
export const SENDS_PER_CLIENT: Limit = { name: 'sends-from', count: 40, windowMs: HOUR };
const ACTIVATION_DAYS = 7;
const RETRY_MS = 10 * SECOND;
const CODE_MS = CODE_MINUTES * MINUTE;

export interface CodeOrder {
  /** The network address that asks. */
  client: string;
  locale: Locale;
  userId?: number;
  /** Nobody has this address. The answer and the limits are the same, and nothing is sent. */
  pretend?: boolean;
}

const codeOf = (purpose: CodePurpose, { address }: Recipient): Challenge => ({ kind: purpose, subject: address });
export const activationOf = (key: string): Challenge => ({ kind: 'activation', subject: key });

/** Sends codes, links and notices to users, within the limits on sending. */
export class Courier {
  readonly #workspace: Workspace;
  readonly #providers: Providers;

  constructor(workspace: Workspace, providers: Providers) {
    this.#workspace = workspace;
    this.#providers = providers;
  }

  /** Throws unless this may be sent now, and gives the pause that it starts. */
  async permit(purpose: string, { channel, address }: Recipient, client: string): Promise<Limit> {
    if (channel === 'email' && !this.#providers.mail) throw new AppError('mailNotOffered');
    if (channel === 'phone' && !this.#providers.sms) throw new AppError('smsNotOffered');
    if (channel === 'phone' && !this.#providers.sms?.(address)) throw new AppError('smsCountryNotServed');
    const { codeResendSeconds } = await readSignInSettings(this.#workspace.db);
    const pause = { name: `pause-${purpose}`, count: 1, windowMs: codeResendSeconds * SECOND };
    await spend(this.#workspace, SENDS_PER_CLIENT, client);
    const waitMs = await tryToSpend(this.#workspace, pause, address);
    if (waitMs > 0) throw new AppError('codeTooSoon', { seconds: Math.ceil(waitMs / SECOND) });
    await spend(this.#workspace, SENDS_PER_ADDRESS, address);
    return pause;
  }

  async sendCode(
    purpose: CodePurpose,
    to: Recipient,
    { client, locale, userId, pretend }: CodeOrder,
  ): Promise<CodeSent> {
    const pause = await this.permit(purpose, to, client);
    const sent = { resendSeconds: pause.windowMs / SECOND };
    try {
      if (pretend) {
        if (to.channel === 'email') await this.checkMail();
        return sent;
      }
      const code = String(randomInt(1_000_000)).padStart(6, '0');
      await setChallenge(this.#workspace, codeOf(purpose, to), { answer: code, lastsMs: CODE_MS, userId });
      const letter = codeLetter(purpose, code, locale);
      // Sent at once rather than stored, so that the user hears if it cannot be.
      if (to.channel === 'email') return { ...sent, ...(await this.#mail({ to: to.address, ...letter })) };
      await this.#providers
        .sms?.(to.address)
        ?.send(to.address, { text: letter.text, code })
        .catch((error: unknown) => this.#fail('phone', error));
      return sent;
    } catch (error) {
      await resetLimit(this.#workspace.db, pause, to.address);
      throw error;
    }
  }

  /** Throws unless mail can go out now. It waits for the mail server, so call it outside any transaction. */
  async checkMail(): Promise<void> {
    await this.#providers.mail?.check().catch((error: unknown) => this.#fail('email', error));
  }

  /** Gives the user for whom the code was sent, if it was for one. */
  async spendCode(purpose: CodePurpose, to: Recipient, code: string, field = 'vCode'): Promise<number | null> {
    const solved = await solveChallenge(this.#workspace, codeOf(purpose, to), { answer: code, tries: CODE_TRIES });
    if (!solved) throw new AppError('codeWrong', { field });
    return solved.userId;
  }

  /** The link sets the password of an account that waits for activation. */
  async sendActivation({ id, email, locale: own }: Account, locale = own): Promise<void> {
    if (!this.#providers.mail) throw new AppError('mailNotOffered');
    if (email === null) throw new AppError('emailRequired', { field: 'email' });
    const key = newSecret();
    await setChallenge(this.#workspace, activationOf(key), { userId: id, lastsMs: ACTIVATION_DAYS * DAY, data: email });
    const link = addressOf(this.#providers, locale, `/reset-password?k=${key}`);
    await queueMail(this.#workspace, { to: email, ...activationLetter(link, ACTIVATION_DAYS, locale) });
  }

  async tellOfChange({ email, locale }: Account, change: SecurityChange): Promise<void> {
    if (email && this.#providers.mail) await queueMail(this.#workspace, { to: email, ...changeLetter(change, locale) });
  }

  async #mail(mail: Mail): Promise<Pick<CodeSent, 'delayed'>> {
    try {
      await this.#providers.mail?.send(mail);
      return {};
    } catch (error) {
      const refusal = refusalOf(error);
      if (refusal === 'permanent') throw new AppError('mailRefused', { field: 'email' });
      if (!refusal) return this.#fail('email', error);
      await this.#report('email', error);
      await queueMail(this.#workspace, mail, CODE_MS, RETRY_MS);
      return { delayed: true };
    }
  }

  async #report(channel: Recipient['channel'], error: unknown): Promise<void> {
    this.#workspace.log(reasonOf(error), channel === 'email' ? 'sending mail' : 'sending a text message');
    await reportOutage(this.#workspace, channel, error);
  }

  async #fail(channel: Recipient['channel'], error: unknown): Promise<never> {
    if (error instanceof AppError) throw error;
    await this.#report(channel, error);
    if (error instanceof CountryNotServed) throw new AppError('smsCountryNotServed');
    throw new AppError(channel === 'email' ? 'mailFailed' : 'smsFailed');
  }
}
