import { z } from 'zod';
import { proxyLoginSchema, type ProxyLogin, type Workspace } from '../../contract/desktop/index.ts';
import { reasonOf } from './http.ts';
import { log } from '../log.ts';

const SERVICE = 'Portolan';
const PROXY_SERVICE = 'Portolan proxies';

const credentialSchema = z.object({ token: z.string(), expiresAt: z.number(), termMs: z.number() });
export type Credential = z.infer<typeof credentialSchema>;

type Keytar = typeof import('keytar');

/** The id is random, so two profiles on one platform keep separate sign-ins. */
const accountOf = ({ id, location }: Workspace): string => `${location} ${id}`;

let lastTurn: Promise<unknown> = Promise.resolve();

/** Works in the order of asking, and gives `undefined` where there is no keychain. */
function withKeychain<Result>(work: (keytar: Keytar) => Promise<Result>): Promise<Result | undefined> {
  const turn = lastTurn
    // Loaded late: without libsecret the module itself fails, and the app must still start.
    .then(async () => work((await import('keytar')).default))
    .catch((error: unknown) => {
      log.info('No keychain:', reasonOf(error));
      return undefined;
    });
  lastTurn = turn;
  return turn;
}

export const keychain = {
  read: (workspace: Workspace): Promise<Credential | undefined> =>
    withKeychain(async (keytar) => {
      const secret = await keytar.getPassword(SERVICE, accountOf(workspace));
      return secret === null ? undefined : credentialSchema.safeParse(JSON.parse(secret)).data;
    }),

  /** False if it could not be kept. */
  async write(workspace: Workspace, credential: Credential): Promise<boolean> {
    const kept = await withKeychain((keytar) =>
      keytar.setPassword(SERVICE, accountOf(workspace), JSON.stringify(credential)).then(() => true),
    );
    return kept ?? false;
  },

  async remove(workspace: Workspace): Promise<void> {
    await withKeychain((keytar) => keytar.deletePassword(SERVICE, accountOf(workspace)));
  },

  settled: (): Promise<unknown> => lastTurn,
};

export const proxyKeychain = {
  read: (proxy: string): Promise<ProxyLogin | undefined> =>
    withKeychain(async (keytar) => {
      const secret = await keytar.getPassword(PROXY_SERVICE, proxy);
      return secret === null ? undefined : proxyLoginSchema.safeParse(JSON.parse(secret)).data;
    }),

  /** With no login, it removes the one that is kept. */
  write: (proxy: string, login: ProxyLogin | undefined): Promise<unknown> =>
    withKeychain<unknown>((keytar) =>
      login
        ? keytar.setPassword(PROXY_SERVICE, proxy, JSON.stringify(login))
        : keytar.deletePassword(PROXY_SERVICE, proxy),
    ),
};
