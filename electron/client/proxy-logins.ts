import { EventEmitter } from 'node:events';
import type { ProxyLogin, ProxyQuestion } from '../../contract/desktop/index.ts';
import { proxyKeychain } from './keychain.ts';

interface Asking extends ProxyQuestion {
  answered: PromiseWithResolvers<ProxyLogin | undefined>;
}

/** The names and passwords that proxies want, by `host:port`. The user is asked once, however many requests wait. */
class ProxyLogins extends EventEmitter<{ changed: [] }> {
  readonly #known = new Map<string, Promise<ProxyLogin | undefined>>();
  readonly #asking = new Map<string, Asking>();
  readonly #declinedAt = new Map<string, number>();

  /** What the windows ask now. */
  get question(): ProxyQuestion | null {
    const [first] = this.#asking.values();
    return first ? { proxy: first.proxy, wasRefused: first.wasRefused } : null;
  }

  /** Waits while the user is being asked. */
  of(proxy: string): Promise<ProxyLogin | undefined> {
    const login = this.#known.get(proxy) ?? proxyKeychain.read(proxy);
    this.#known.set(proxy, login);
    return login;
  }

  /**
   * Asks for a login, since the proxy did not take `refused`. False if there is no other to hope for: a user who has
   * declined is left alone for `quietMs`.
   */
  async ask(proxy: string, refused: ProxyLogin | undefined, quietMs: number): Promise<boolean> {
    // The refusal may be of an older login.
    if (this.#asking.has(proxy) || (await this.of(proxy)) !== refused || this.#asking.has(proxy)) return true;
    const declinedAt = this.#declinedAt.get(proxy);
    if (declinedAt !== undefined && Date.now() - declinedAt < quietMs) return false;
    const answered = Promise.withResolvers<ProxyLogin | undefined>();
    this.#asking.set(proxy, { proxy, wasRefused: refused !== undefined, answered });
    this.#known.set(proxy, answered.promise);
    this.emit('changed');
    return true;
  }

  /** With no login, the user has declined. A refused one is forgotten, or it could lock their account. */
  answer(proxy: string, login: ProxyLogin | undefined): void {
    const asking = this.#asking.get(proxy);
    if (!asking) return;
    this.#asking.delete(proxy);
    if (login) this.#declinedAt.delete(proxy);
    else this.#declinedAt.set(proxy, Date.now());
    void proxyKeychain.write(proxy, login);
    asking.answered.resolve(login);
    this.emit('changed');
  }

  /** For when the user tries again by hand. */
  allowAsking(): void {
    this.#declinedAt.clear();
  }
}

export const proxyLogins = new ProxyLogins();
