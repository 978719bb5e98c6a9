import type { Adapter, AdapterFactory, AdapterPayload } from 'oidc-provider';

/** Keeps the provider's sessions, grants and codes in memory. Each carries its own expiry, which the provider checks. */
export function memoryStorage(): AdapterFactory {
  return (): Adapter => {
    const items = new Map<string, AdapterPayload>();
    const findBy = (matches: (item: AdapterPayload) => boolean) => Promise.resolve([...items.values()].find(matches));
    const change = (work: () => unknown): Promise<void> => Promise.resolve(void work());
    return {
      upsert: (id, payload) => change(() => items.set(id, payload)),
      find: (id) => Promise.resolve(items.get(id)),
      findByUid: (uid) => findBy((item) => item.uid === uid),
      findByUserCode: (userCode) => findBy((item) => item.userCode === userCode),
      consume: (id) => change(() => Object.assign(items.get(id) ?? {}, { consumed: Math.floor(Date.now() / 1000) })),
      destroy: (id) => change(() => items.delete(id)),
      revokeByGrantId: (grantId) =>
        change(() => items.forEach((item, id) => item.grantId === grantId && items.delete(id))),
    };
  };
}
