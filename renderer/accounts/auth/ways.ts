import type { SignIn } from '../../../contract/accounts/auth/index.ts';
import type { MessageCode } from '../../../contract/catalogue.ts';
import { MESSAGE_PREFIX, type Locale } from '../../../contract/core/messages.ts';
import { failureOf } from '../../client/failure.ts';

/** Ends the first step of a sign-in, which gives `null` if the user gave up. It rejects with what the form should show. */
export type Finish = (attempt: Promise<SignIn | null>) => Promise<void>;

export const failedWith = (error: unknown, code: MessageCode): boolean =>
  failureOf(error).key === MESSAGE_PREFIX + code;

export const likelyDialCode = (locale: Locale): string => (locale === 'zh' ? '+86' : '+1');
