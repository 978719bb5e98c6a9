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
  /** Null where the provider does not say. */
  emailVerified: z.boolean().nullable(),
  /** Okta ends no session without it. */
  idToken: z.string().optional(),
});
export type Identity = z.infer<typeof identitySchema>;

export interface SsoProvider {
  name: string;
  begin(redirectUri: string, locale: string): Promise<{ url: string; checks: SsoChecks }>;
  /** `answer` is the redirect URI with the provider's query. */
  finish(answer: URL, checks: SsoChecks): Promise<Identity>;
  logoutUrl(returnTo: string, idToken: string | undefined): Promise<string | null>;
  /** What is amiss, in an operator's words. */
  inspect(redirectUri: string): Promise<string[]>;
}

const TIMEOUT_SECONDS = 15;

export function wasDeclined(error: unknown): boolean {
  return error instanceof openid.AuthorizationResponseError && error.error === 'access_denied';
}

const isClientRefused = (error: unknown): boolean =>
  error instanceof openid.WWWAuthenticateChallengeError ||
  (error instanceof openid.ResponseBodyError && (error.status === 401 || error.error === 'invalid_client'));

async function discover({ issuer, clientId }: SsoConfig, auth: openid.ClientAuth): Promise<openid.Configuration> {
  const url = new URL(issuer);
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Marked only to stand out. Loopback needs no TLS.
  const transport = isLoopback(url.hostname) ? [openid.allowInsecureRequests] : [];
  return openid.discovery(url, clientId, undefined, auth, {
    execute: [...transport, openid.enableNonRepudiationChecks],
    timeout: TIMEOUT_SECONDS,
  });
}

/** Entra ID has no `email_verified`. Its optional `xms_edov` says that the tenant owns the address's domain. */
function isVerified(claims: Record<string, unknown>): boolean | null {
  if (claims.email_verified !== undefined) return claims.email_verified === true || claims.email_verified === 'true';
  return ['true', '1'].includes(JSON.stringify(claims.xms_edov ?? false).replaceAll('"', '')) || null;
}

const textOf = (claim: unknown): string | null => (typeof claim === 'string' && claim.trim() ? claim.trim() : null);

export function openIdProvider(config: SsoConfig): SsoProvider {
  // Found at first use, and again after a failure, so that a provider that is down does not stop the server.
  let discovered: openid.Configuration | undefined;
  // Google takes the secret only in the body. Others hold a client to the way that it was registered with.
  const [inBody, inHeader] = [
    openid.ClientSecretPost(config.clientSecret),
    openid.ClientSecretBasic(config.clientSecret),
  ];
  let isBodyRefused = false;
  const auth: openid.ClientAuth = (server, ...rest) => {
    const isBodyOffered = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    (isBodyOffered && !isBodyRefused ? inBody : inHeader)(server, ...rest);
  };
  const client = async (): Promise<openid.Configuration> => (discovered ??= await discover(config, auth));

  /** Tries the other way of sending the secret if this one is refused, and keeps to it unless that is refused too. */
  async function withSecret<T>(ask: (provider: openid.Configuration) => Promise<T>): Promise<T> {
    const provider = await client();
    const before = isBodyRefused;
    return ask(provider).catch(async (first: unknown) => {
      if (!isClientRefused(first)) throw first;
      isBodyRefused = !before;
      return ask(provider).catch((second: unknown) => {
        if (isClientRefused(second)) isBodyRefused = before;
        throw second;
      });
    });
  }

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
      const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: pkceVerifier };
      const tokens = await withSecret((provider) => openid.authorizationCodeGrant(provider, answer, checks));
      const provider = await client();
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
        emailVerified: isVerified(claims),
        idToken: tokens.id_token,
      };
    },
    async logoutUrl(returnTo, idToken) {
      const provider = await client();
      if (!provider.serverMetadata().end_session_endpoint) return null;
      return openid.buildEndSessionUrl(provider, {
        post_logout_redirect_uri: returnTo,
        ...(idToken && { id_token_hint: idToken }),
      }).href;
    },
    // A made-up code is refused either way, and the refusal tells whether the client was let in.
    async inspect(redirect_uri) {
      const grant = { code: 'doctor', redirect_uri, code_verifier: openid.randomPKCECodeVerifier() };
      try {
        await withSecret((provider) => openid.genericGrantRequest(provider, 'authorization_code', grant));
      } catch (error) {
        if (isClientRefused(error))
          return ['The provider refuses PORTOLAN_SSO_CLIENT_ID or PORTOLAN_SSO_CLIENT_SECRET.'];
        if (!(error instanceof openid.ResponseBodyError)) throw error;
      }
      return [];
    },
  };
}
