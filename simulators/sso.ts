import { generateKeyPair, randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { promisify } from 'node:util';
import type { Configuration, Provider } from 'oidc-provider';
import { API_BASE } from '../contract/core/call.ts';
import type { Locale } from '../contract/core/messages.ts';
import { ssoCalls } from '../contract/accounts/sso/index.ts';
import { TEXTS, wordingOf } from '../contract/texts/index.ts';
import { listenOnLoopback, readBody, sendJson, type Listening } from './loopback.ts';
import { escapeHtml, simulatorPage } from './page.ts';
import { memoryStorage } from './sso-storage.ts';

const HOUR_SECONDS = 3600;
const CLIENT_ID = 'portolan';

const texts = TEXTS.simulators.sso;

export interface SsoSimulator extends Listening {
  clientId: string;
  clientSecret: string;
  /** Its habits. Like Google it does not decode a secret in the header, and like Okta it wants the ID token at sign-out. */
  habits: Habits;
}

interface Habits {
  /** As Entra ID, it never sends `email_verified`, and `xms_edov` only if the app asked for that. */
  entra?: 'plain' | 'xms_edov';
  /** As Authelia can, it takes the secret only in the header, properly encoded. */
  headerOnly?: boolean;
}

/** Whoever the last form said that an account is. */
type People = Map<string, { name: string; email: string; email_verified?: boolean; xms_edov?: boolean }>;

function signInForm(locale: Locale): string {
  const say = wordingOf(texts, locale);
  const form = `<form method="post">
<label>${say('email')}<input name="email" type="email" required autofocus value="visitor@sample.example"></label>
<label>${say('name')}<input name="name" value="Visitor (fictional)"></label>
<label><input name="verified" type="checkbox" checked> ${say('verified')}</label>
<button>${say('go')}</button><button name="decline" value="yes" formnovalidate>${say('stop')}</button></form>`;
  return simulatorPage(say('title'), form, locale);
}

async function configure(platformUrl: string, clientSecret: string, people: People): Promise<Configuration> {
  const { privateKey } = await promisify(generateKeyPair)('rsa', { modulusLength: 2048 });
  const models = ['AccessToken', 'Grant', 'IdToken', 'Interaction', 'Session'];
  return {
    adapter: memoryStorage(),
    clients: [
      {
        client_id: CLIENT_ID,
        client_secret: clientSecret,
        redirect_uris: [platformUrl + API_BASE + ssoCalls.ssoCallback.path],
        post_logout_redirect_uris: [`${platformUrl}/sign-in`],
      },
    ],
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    cookies: { keys: [randomUUID()] },
    pkce: { required: () => true },
    claims: { email: ['email', 'email_verified', 'xms_edov'], profile: ['name'] },
    ttl: Object.fromEntries(models.map((model) => [model, HOUR_SECONDS])),
    findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub, ...people.get(sub) }) }),
    clientBasedCORS: () => false,
    renderError(context, { error, error_description = '' }) {
      context.type = 'html';
      context.body = simulatorPage(error, `<p>${escapeHtml(error_description)}</p>`, 'en');
    },
    features: {
      devInteractions: { enabled: false },
      rpInitiatedLogout: {
        logoutSource(context, form) {
          const button = `<button form="op.logoutForm" name="logout" value="yes" autofocus>${texts.out.en}</button>`;
          context.body = simulatorPage(texts.title.en, form + button, 'en');
        },
        postLogoutSuccessSource(context) {
          context.body = simulatorPage(texts.title.en, '', 'en');
        },
      },
    },
  };
}

async function interact(
  provider: Provider,
  people: People,
  { entra }: Habits,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { params } = await provider.interactionDetails(request, response);
  if (request.method !== 'POST') {
    const page = signInForm(params.ui_locales === 'zh' ? 'zh' : 'en');
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(page);
    return;
  }
  const form = new URLSearchParams(await readBody(request));
  if (form.has('decline')) return provider.interactionFinished(request, response, { error: 'access_denied' });
  const email = form.get('email')?.trim().toLowerCase() ?? '';
  const accountId = `person:${email}`;
  const proof = entra === 'plain' ? {} : { [entra ?? 'email_verified']: form.has('verified') };
  people.set(accountId, { email, name: form.get('name') ?? '', ...proof });
  const grant = new provider.Grant({ accountId, clientId: CLIENT_ID });
  grant.addOIDCScope(String(params.scope));
  return provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
}

/** A real OpenID provider whose sign-in page believes whatever it is told. */
export async function startSsoSimulator(platformUrl: () => string): Promise<SsoSimulator> {
  const clientSecret = randomUUID();
  const people: People = new Map();
  const habits: Habits = {};
  // Made at the first request: the platform has an address by then, and most runs never need one.
  let made: Promise<Provider> | undefined;
  const make = async (): Promise<Provider> =>
    new (await import('oidc-provider')).Provider(listening.url, await configure(platformUrl(), clientSecret, people));

  const listening = await listenOnLoopback(async (request, response) => {
    const provider = await (made ??= make());
    const { pathname, searchParams } = new URL(request.url ?? '/', listening.url);
    const { authorization } = request.headers;
    const isClientRefused = habits.headerOnly
      ? !authorization
      : authorization && authorization !== `Basic ${btoa(`${CLIENT_ID}:${clientSecret}`)}`;
    if (pathname === '/token' && isClientRefused) sendJson(response, 401, { error: 'invalid_client' });
    else if (pathname === '/session/end' && !searchParams.has('id_token_hint'))
      sendJson(response, 400, { error: 'invalid_client' });
    else if (pathname.startsWith('/interaction/')) await interact(provider, people, habits, request, response);
    else await provider.callback()(request, response);
  });
  return { ...listening, clientId: CLIENT_ID, clientSecret, habits };
}
