import * as openid from 'openid-client';
import { z } from 'zod';
import { isLoopback } from '../http/index.ts';

export interface SsoConfig {
  /** Shown on the sign-in page. */
  name: string;
  issuer: string;
  clientId: string;
  clientSecret: string;
}

/** What an answer must match to belong to one attempt. */
export const ssoChecksSchema = z.object({ state: z.string(), nonce: z.string(), pkceVerifier: z.string() });
export type SsoChecks = z.infer<typeof ssoChecksSchema>;

export const identitySchema = z.object({
  issuer: z.string(),
  subject: z.string(),
  name: z.string().nullable(),
  email: z.string().nullable(),
  emailVerified: z.boolean(),
});
export type Identity = z.infer<typeof identitySchema>;

export interface SsoProvider {
  name: string;
  begin(redirectUri: string, locale: string): Promise<{ url: string; checks: SsoChecks }>;
  /** `answer` is the redirect URI with the provider's query. */
  finish(answer: URL, checks: SsoChecks): Promise<Identity>;
  logoutUrl(returnTo: string): Promise<string | null>;
}

const TIMEOUT_SECONDS = 15;

export function wasDeclined(error: unknown): boolean {
  return error instanceof openid.AuthorizationResponseError && error.error === 'access_denied';
}

async function discover({ issuer, clientId, clientSecret }: SsoConfig): Promise<openid.Configuration> {
  const url = new URL(issuer);
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Marked only to stand out. Loopback needs no TLS.
  const transport = isLoopback(url.hostname) ? [openid.allowInsecureRequests] : [];
  return openid.discovery(url, clientId, undefined, openid.ClientSecretBasic(clientSecret), {
    execute: [...transport, openid.enableNonRepudiationChecks],
    timeout: TIMEOUT_SECONDS,
  });
}

const textOf = (claim: unknown): string | null => (typeof claim === 'string' && claim.trim() ? claim.trim() : null);

export function openIdProvider(config: SsoConfig): SsoProvider {
  // Found at first use, and again after a failure, so that a provider that is down does not stop the server.
  let discovered: openid.Configuration | undefined;
  const client = async (): Promise<openid.Configuration> => (discovered ??= await discover(config));

  return {
    name: config.name,
    async begin(redirectUri, locale) {
      const checks = {
        state: openid.randomState(),
        nonce: openid.randomNonce(),
        pkceVerifier: openid.randomPKCECodeVerifier(),
      };
      const url = openid.buildAuthorizationUrl(await client(), {
        redirect_uri: redirectUri,
        scope: 'openid email profile',
        state: checks.state,
        nonce: checks.nonce,
        code_challenge: await openid.calculatePKCECodeChallenge(checks.pkceVerifier),
        code_challenge_method: 'S256',
        ui_locales: locale,
      });
      return { url: url.href, checks };
    },
    async finish(answer, { state, nonce, pkceVerifier }) {
      const provider = await client();
      const tokens = await openid.authorizationCodeGrant(provider, answer, {
        expectedState: state,
        expectedNonce: nonce,
        pkceCodeVerifier: pkceVerifier,
      });
      const signed = tokens.claims();
      if (!signed) throw new Error('The provider sent no ID token');
      // The address and its flag are taken from one source, so that the flag is about that address.
      const asksMore = signed.email === undefined && provider.serverMetadata().userinfo_endpoint !== undefined;
      const claims = asksMore ? await openid.fetchUserInfo(provider, tokens.access_token, signed.sub) : signed;
      return {
        issuer: signed.iss,
        subject: signed.sub,
        name: textOf(claims.name) ?? textOf(signed.name),
        email: textOf(claims.email)?.toLowerCase() ?? null,
        emailVerified: claims.email_verified === true,
      };
    },
    async logoutUrl(returnTo) {
      const provider = await client();
      if (!provider.serverMetadata().end_session_endpoint) return null;
      return openid.buildEndSessionUrl(provider, { post_logout_redirect_uri: returnTo }).href;
    },
  };
}
