import { sendByEnvironment } from './network.ts';
import { Requester } from './requester.ts';
import { SERVICES, type ServiceId, type SourcesConfig } from './services.ts';

export type { Asking, Requester, SourceAnswer, SourceRequest } from './requester.ts';
export * from './services.ts';

interface Key {
  key: string;
  keptIn: 'keychain' | 'session' | 'settings';
}

/** The public data services, each with its one requester and its key. */
export class Sources {
  /** They are the sample's simulators. */
  readonly isFictional: boolean;
  readonly #config: SourcesConfig;
  readonly #requesters = new Map<string, Requester>();
  readonly #sessionKeys = new Map<ServiceId, string>();

  constructor(config: SourcesConfig, { isFictional = false } = {}) {
    this.#config = config;
    this.isFictional = isFictional;
  }

  get canSetKeys(): boolean {
    return this.isFictional || this.#config.keyStore !== undefined;
  }

  of(service: ServiceId): Requester {
    const { url, spacingMs } = this.#config.sources?.[service] ?? {};
    const official = SERVICES[service];
    const requester =
      this.#requesters.get(service) ??
      new Requester({
        name: official.name,
        url: (url ?? official.url).replace(/\/+$/, ''),
        spacingMs: spacingMs ?? official.spacingMs,
        key: async () => (await this.#keyOf(service))?.key,
        send: this.#config.send ?? sendByEnvironment,
      });
    this.#requesters.set(service, requester);
    return requester;
  }

  /** The key itself leaves only in a request. */
  async keyIn(service: ServiceId): Promise<Key['keptIn'] | null> {
    return (await this.#keyOf(service))?.keptIn ?? null;
  }

  async setKey(service: ServiceId, key: string | null): Promise<void> {
    const isKept = await this.#config.keyStore?.write(service, key);
    if (key === null || isKept) this.#sessionKeys.delete(service);
    else this.#sessionKeys.set(service, key);
  }

  async #keyOf(service: ServiceId): Promise<Key | undefined> {
    const held = this.#sessionKeys.get(service);
    if (held) return { key: held, keptIn: 'session' };
    const kept = await this.#config.keyStore?.read(service);
    if (kept) return { key: kept, keptIn: 'keychain' };
    const key = this.#config.sources?.[service]?.key;
    return key ? { key, keptIn: 'settings' } : undefined;
  }
}
