import { app, type AuthInfo } from 'electron';
import { proxyLogins } from './client/proxy-logins.ts';
import type { Services } from './services.ts';

/** Outlasts the retries of the download that the user declined for. */
const QUIET_MS = 60_000;

export type Answer = (username?: string, password?: string) => void;

/** Answers a challenge that Chromium's network met. A web site's is canceled. */
export async function answerChallenge({ isProxy, host, port }: AuthInfo, isFirst: boolean, answer: Answer) {
  if (!isProxy) {
    answer();
    return;
  }
  const proxy = `${host}:${port}`;
  const known = await proxyLogins.of(proxy);
  if (!known || !isFirst) await proxyLogins.ask(proxy, known, QUIET_MS);
  const login = await proxyLogins.of(proxy);
  if (login) answer(login.username, login.password);
  else answer();
}

/** Has the windows ask for a proxy's password, for official sources and for pages of payment and sign-on. */
export function followProxyChallenges({ windows }: Services): void {
  proxyLogins.on('changed', () => windows.tellAll({ type: 'state', change: { proxyQuestion: proxyLogins.question } }));
  app.on('login', (event, _contents, details, challenge, answer) => {
    event.preventDefault();
    void answerChallenge(challenge, details.firstAuthAttempt, answer);
  });
  // A server process that hands on its challenges hands on these too, and Electron would show any certificate.
  app.on('select-client-certificate', (event, contents: unknown, _url, _certificates, answer) => {
    if (contents) return;
    event.preventDefault();
    answer();
  });
}
