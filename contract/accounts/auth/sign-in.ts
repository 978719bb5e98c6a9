import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { localeSchema } from '../../core/messages.ts';
import { codeSchema, emailSchema, line, phoneFields, secretSchema, typedPasswordSchema } from './fields.ts';
import { signInSettingsSchema } from './settings.ts';

/** Only API clients see `access_token`: a browser gets a cookie, and the desktop's main process takes it out. */
export const signInSchema = z.object({
  access_token: z.string().optional(),
  /** In minutes. */
  expires_in: z.number(),
  /** The account was just activated, and has no password yet. */
  needsPassword: z.literal(true).optional(),
});
export type SignIn = z.infer<typeof signInSchema>;

/** The captcha for people who cannot see one: find the number below `limit` whose SHA-256 after `salt` is `digest`. */
export const puzzleSchema = z.object({ salt: z.string(), digest: z.string(), limit: z.number() });
export type Puzzle = z.infer<typeof puzzleSchema>;

export const codeSentSchema = z.object({
  resendSeconds: z.number(),
  /** The mail server put the code off, and it will be tried again. */
  delayed: z.literal(true).optional(),
});
export type CodeSent = z.infer<typeof codeSentSchema>;

/** The language of the message. Without one, it is the account's. */
export const languageField = { locale: localeSchema.optional() };

export const signInCalls = {
  signInWays: defineCall({
    method: 'GET',
    path: '/auth/ways',
    summary: 'The ways to sign in that this platform offers besides a password',
    access: 'public',
    input: z.object({}),
    output: z.object({ email: z.boolean(), phone: z.boolean(), sso: z.object({ name: z.string() }).nullable() }),
  }),
  captcha: defineCall({
    method: 'GET',
    path: '/code',
    summary: 'A captcha that works once, for 2 minutes: a picture as base64 JPEG, or a puzzle for the computer',
    access: 'public',
    input: z.object({ kind: z.enum(['picture', 'puzzle']).default('picture') }),
    output: z.object({
      captchaEnabled: z.boolean(),
      uuid: z.string(),
      img: z.string().optional(),
      puzzle: puzzleSchema.optional(),
    }),
    transport: 'spread',
  }),
  login: defineCall({
    method: 'POST',
    path: '/auth/login',
    summary: 'Signs in with a user name or e-mail address, a password and a captcha',
    access: 'public',
    input: z.object({
      username: line(1, 254, 'userNameRequired'),
      password: typedPasswordSchema,
      code: line(1, 20, 'captchaRequired'),
      uuid: line(1, 64, 'captchaWrong'),
    }),
    output: signInSchema,
  }),
  sendEmailLoginCode: defineCall({
    method: 'GET',
    path: '/business/sendEmailLoginCode',
    summary: 'Mails a sign-in code, if an account has this address',
    access: 'public',
    input: z.object({ email: emailSchema, ...languageField }),
    output: codeSentSchema,
  }),
  emailCodeLogin: defineCall({
    method: 'GET',
    path: '/business/emailCodeLogin',
    summary: 'Signs in with a mailed code',
    access: 'public',
    input: z.object({ email: emailSchema, vCode: codeSchema }),
    output: signInSchema,
  }),
  sendPhoneCodeLogin: defineCall({
    method: 'GET',
    path: '/business/sendPhoneCodeLogin',
    summary: 'Texts a sign-in code, if an account has this number',
    access: 'public',
    input: z.object({ ...phoneFields, ...languageField }),
    output: codeSentSchema,
  }),
  phoneCodeLogin: defineCall({
    method: 'GET',
    path: '/business/phoneCodeLogin',
    summary: 'Signs in with a texted code',
    access: 'public',
    input: z.object({ ...phoneFields, vCode: codeSchema }),
    output: signInSchema,
  }),
  totpLogin: defineCall({
    method: 'POST',
    path: '/auth/totp',
    summary: 'Ends a sign-in that answered `totpRequired`, with its ticket and the code of an authenticator app',
    access: 'public',
    input: z.object({ ticket: secretSchema, code: codeSchema }),
    output: signInSchema,
  }),
  setToken: defineCall({
    method: 'POST',
    path: '/auth/setToken',
    summary: 'Signs in with the one-time code of a login link',
    access: 'public',
    input: z.object({ code: z.string().min(1).max(200) }),
    output: signInSchema,
    changes: ['session'],
  }),
  logout: defineCall({
    method: 'DELETE',
    path: '/auth/logout',
    summary: "Revokes the caller's token, if any",
    access: 'public',
    input: z.object({}),
    output: z.null(),
    changes: ['session'],
  }),
  signInSettings: defineCall({
    method: 'GET',
    path: '/system/config/signIn',
    summary: 'The settings for signing in',
    access: 'system:config:query',
    input: z.object({}),
    output: signInSettingsSchema,
    reads: ['session'],
  }),
  saveSignInSettings: defineCall({
    method: 'PUT',
    path: '/system/config/signIn',
    summary: 'Changes the settings for signing in',
    access: 'system:config:edit',
    input: signInSettingsSchema.extend({
      /** As they were read. If they have changed since, the call is refused. */
      shown: signInSettingsSchema.optional(),
    }),
    output: z.null(),
    changes: ['session'],
  }),
};
