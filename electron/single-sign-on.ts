import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { BrowserWindow } from 'electron';
import type { SignIn } from '../contract/accounts/auth/index.ts';
import { AppError } from '../contract/catalogue.ts';
import type { Locale } from '../contract/core/messages.ts';
import { SSO_MINUTES, SSO_RETURN_PATH, ssoCalls } from '../contract/accounts/sso/index.ts';
import type { ServerClient } from './client/server-client.ts';
import { text } from './texts.ts';
import { openControlledWindow } from './windows/controlled-window.ts';

const LOOPBACK = '127.0.0.1';

interface ReturnListener extends Disposable {
  port: number;
  /** The address that the user's browser came back to, or nothing once the time is up. */
  returned: Promise<string | undefined>;
}

/** For a user who goes on in their own browser. Only a browser on this computer can bring the code here. */
async function listenForReturn(locale: Locale): Promise<ReturnListener> {
  const { promise, resolve } = Promise.withResolvers<string | undefined>();
  const server = createServer(({ url = '' }, response) => {
    const isReturn = url.startsWith(`${SSO_RETURN_PATH}?`);
    response.writeHead(isReturn ? 200 : 404, { 'content-type': 'text/plain; charset=utf-8', connection: 'close' });
    response.end(isReturn ? text('returnToApp', locale) : '');
    if (isReturn) resolve(url);
  });
  await once(server.listen(0, LOOPBACK), 'listening');
  const timer = setTimeout(resolve, SSO_MINUTES * 60_000);
  return {
    port: (server.address() as AddressInfo).port,
    returned: promise,
    [Symbol.dispose]() {
      clearTimeout(timer);
      server.close();
    },
  };
}

/** Gives `null` if the user gave up. The verifier never leaves this process, so a code that leaks is of no use. */
export async function signInWithSso(
  client: ServerClient,
  parent: BrowserWindow,
  locale: Locale,
): Promise<SignIn | null> {
  using listener = await listenForReturn(locale);
  const returnUrl = `http://${LOOPBACK}:${listener.port}${SSO_RETURN_PATH}`;
  const { url, verifier } = await client.call(ssoCalls.ssoStart, { returnPort: listener.port, locale });
  const ending = await openControlledWindow(parent, { url, returnUrl }, locale);
  if (ending.outcome === 'canceled') return null;
  const address = ending.outcome === 'returned' ? ending.url : await listener.returned;
  if (address === undefined) return null;
  const query = new URL(address, returnUrl).searchParams;
  const code = query.get('sso');
  if (!parent.isDestroyed()) parent.focus();
  if (code === null) throw new AppError(query.get('error') === 'ssoDeclined' ? 'ssoDeclined' : 'ssoRefused');
  return await client.call(ssoCalls.ssoRegisterAndLogin, { code, verifier });
}
