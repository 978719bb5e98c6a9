import { EventEmitter } from 'node:events';
import type { Workspace } from '../../contract/desktop/index.ts';
import { keychain, type Credential } from '../client/keychain.ts';

const MINUTE_MS = 60_000;
const RENEWAL_STEP_MS = 30 * MINUTE_MS;

/** The token for one platform. It outlives the platform's windows, since memory may be the only place it has. */
export class SignIn extends EventEmitter<{ userChanged: []; keptChanged: [] }> {
  inMemoryOnly = false;
  readonly #workspace: Workspace;
  readonly #loaded: Promise<void>;
  #credential: Credential | undefined;

  constructor(workspace: Workspace) {
    super();
    this.#workspace = workspace;
    this.#loaded = keychain.read(workspace).then(async (stored) => {
      if (stored && stored.expiresAt <= Date.now()) await keychain.remove(workspace);
      else this.#credential = stored;
    });
  }

  async token(): Promise<string | null> {
    await this.#loaded;
    return this.#credential?.token ?? null;
  }

  begin(token: string, minutes: number): void {
    this.#keep(token, minutes * MINUTE_MS);
    this.emit('userChanged');
  }

  /** The platform renews a token that is in use, so the stored expiry moves with it. */
  extend(): void {
    if (!this.#credential) return;
    const { token, expiresAt, termMs } = this.#credential;
    if (Date.now() + termMs - expiresAt > RENEWAL_STEP_MS) this.#keep(token, termMs);
  }

  /** With a token, only if that is still the one in use: a late refusal must not end a newer sign-in. */
  end(token = this.#credential?.token): void {
    if (token === undefined || token !== this.#credential?.token) return;
    this.#credential = undefined;
    void keychain.remove(this.#workspace);
    this.#setInMemoryOnly(false);
    this.emit('userChanged');
  }

  #keep(token: string, termMs: number): void {
    const credential = { token, termMs, expiresAt: Date.now() + termMs };
    this.#credential = credential;
    void keychain.write(this.#workspace, credential).then((kept) => {
      if (this.#credential === credential) this.#setInMemoryOnly(!kept);
    });
  }

  #setInMemoryOnly(value: boolean): void {
    this.inMemoryOnly = value;
    this.emit('keptChanged');
  }
}
