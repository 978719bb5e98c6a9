import { z } from 'zod';
import { codeSchema, languageField, secretSchema, signInSchema } from '../auth/index.ts';
import { defineCall } from '../../core/call.ts';

export const SSO_MINUTES = 10;
/** Where the desktop app listens, on loopback, while it signs in. */
export const SSO_RETURN_PATH = '/signed-in';

/** The code comes with the return from the provider. Only the client that started the sign-in has the verifier. */
const proofSchema = z.object({ code: secretSchema, verifier: secretSchema });

export const ssoCalls = {
  ssoStart: defineCall({
    method: 'POST',
    path: '/auth/sso/start',
    summary: "Starts a single sign-on. It returns to `/set-token`, or to the desktop app's `returnPort` on loopback",
    access: 'public',
    input: z.object({ returnPort: z.int().min(1024).max(65_535).optional(), ...languageField }),
    output: z.object({ url: z.string(), verifier: z.string() }),
  }),
  ssoCallback: defineCall({
    method: 'GET',
    path: '/auth/sso/callback',
    summary: 'Where the provider sends the user back. Redirects with a one-time code as `sso`, or with an `error`',
    access: 'public',
    input: z.object({ state: z.string().max(200).optional() }),
    output: z.unknown(),
    transport: 'media',
    fromOutside: true,
  }),
  ssoIdentity: defineCall({
    method: 'POST',
    path: '/auth/sso/getUserByOtherPlatformAuth',
    summary: 'Whom the provider signed in, and whether they have an account here. The code stays usable',
    access: 'public',
    input: proofSchema,
    output: z.object({ registered: z.boolean(), name: z.string().nullable(), email: z.string().nullable() }),
  }),
  ssoLogin: defineCall({
    method: 'POST',
    path: '/auth/sso/login',
    summary: 'Ends a single sign-on to an account that exists',
    access: 'public',
    input: proofSchema,
    output: signInSchema,
  }),
  ssoRegisterAndLogin: defineCall({
    method: 'POST',
    path: '/auth/sso/registerAndLogin',
    summary: 'Ends a single sign-on, and creates the account the first time',
    access: 'public',
    input: proofSchema,
    output: signInSchema,
  }),
  ssoJoin: defineCall({
    method: 'POST',
    path: '/auth/sso/join',
    summary: 'Ends a single sign-on that answered `ssoCodeRequired`, with its ticket and the code that was mailed',
    access: 'public',
    input: z.object({ ticket: secretSchema, vCode: codeSchema }),
    output: signInSchema,
  }),
  ssoLogout: defineCall({
    method: 'POST',
    path: '/auth/sso/logout',
    summary: "Revokes the caller's token, and gives the provider's page that ends its session too, if it has one",
    access: 'public',
    input: z.object({}),
    output: z.object({ url: z.string().nullable() }),
  }),
};
