import { z } from 'zod';
import type { SignIn } from '../../../contract/accounts/auth/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import type { Locale } from '../../../contract/core/messages.ts';
import { submitCall } from '../../client/api/index.ts';
import { stored } from '../../client/storage.ts';
import { desktop } from '../../client/host/index.ts';

/** Only the tab that started a sign-in can end it, so nobody can be signed in to a stranger's account by a link. */
const verifier = stored<string | null>('ssoVerifier', z.string(), null, 'sessionStorage');

/** A browser leaves for the provider, and goes on at `/set-token`. The desktop app does it all in its main process. */
export async function startSso(locale: Locale): Promise<SignIn | null> {
  if (desktop) return desktop.run('signInWithSso', {});
  const started = await submitCall('ssoStart', { locale });
  verifier.write(started.verifier);
  location.assign(started.url);
  return null;
}

export async function endSso(code: string): Promise<SignIn> {
  const mine = verifier.read();
  verifier.clear();
  if (mine === null) throw new AppError('ssoRefused');
  return submitCall('ssoRegisterAndLogin', { code, verifier: mine });
}
