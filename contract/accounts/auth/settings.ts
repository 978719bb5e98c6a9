import { z } from 'zod';

export const TOKEN_MINUTES = 720;
export const CODE_MINUTES = 15;
export const CODE_TRIES = 5;
export const CAPTCHA_MINUTES = 2;
export const LOCK_TRIES = 5;
export const LOCK_MINUTES = 10;

/** What staff can change about signing in. */
export const signInSettingsSchema = z.object({
  tokenMinutes: z.int('tokenMinutesRange').min(5, 'tokenMinutesRange').max(43_200, 'tokenMinutesRange'),
  codeResendSeconds: z.int('resendSecondsRange').min(10, 'resendSecondsRange').max(600, 'resendSecondsRange'),
  /** Staff then have none of their permissions until they use an authenticator app. */
  staffNeedTotp: z.boolean(),
});
export type SignInSettings = z.infer<typeof signInSettingsSchema>;

export const DEFAULT_SIGN_IN_SETTINGS: SignInSettings = {
  tokenMinutes: TOKEN_MINUTES,
  codeResendSeconds: 60,
  staffNeedTotp: false,
};
