// Runs in a workspace's server process, so that a key passes through no other.
import { net } from 'electron';

const SERVICE = 'Portolan sources';

/** Loaded late: without libsecret the module itself fails. */
const keytar = async () => (await import('keytar')).default;

export const keyStore = {
  read: (service: string): Promise<string | undefined> =>
    keytar()
      .then(async (keychain) => (await keychain.getPassword(SERVICE, service)) ?? undefined)
      .catch(() => undefined),
  write: (service: string, key: string | null): Promise<boolean> =>
    keytar()
      .then(async (keychain) => {
        await (key === null ? keychain.deletePassword(SERVICE, service) : keychain.setPassword(SERVICE, service, key));
        return true;
      })
      .catch(() => false),
};

/** Chromium's network knows the system's proxy and certificates. It fails on a redirect that it may not follow. */
export const send = (url: string, init: RequestInit): Promise<Response> =>
  net.fetch(url, { ...init, credentials: 'omit', cache: 'no-store' }).catch((error: unknown) => {
    if (error instanceof Error && /^Redirect was cancelled/.test(error.message))
      return new Response(null, { status: 302 });
    throw error;
  });
