import {
  ONLINE_METHODS,
  providerOf,
  publicHalfOf,
  readPrivateKey,
  readPublicKey,
  type OwnSettings,
  type PaymentsConfig,
} from '../providers/payments/index.ts';
import { fileText, PREFIX, refuse, webAddress, type Settings } from './source.ts';

function ownSettings({ optional, required, uses }: Settings, prefix: string, service: string): OwnSettings {
  const key: OwnSettings['key'] = (own, read, kind) => {
    const [name, fileName] = [prefix + own, `${prefix}${own}_FILE`];
    const path = optional(fileName);
    if (path && optional(name)) throw refuse(name, `set either it or ${PREFIX}${fileName}, not both.`);
    const value = read(path ? fileText(fileName, path) : required(name, service));
    if (value === undefined) throw refuse(path ? fileName : name, `it must hold an RSA ${kind}, in PEM or base64.`);
    return value;
  };
  return {
    key,
    has: (name) => uses(prefix + name),
    required: (name) => required(prefix + name, service),
    origin: (live) => webAddress(`${prefix}URL`, optional(`${prefix}URL`) ?? live).origin,
    shaped(name, shape, reason) {
      const value = required(prefix + name, service);
      if (shape.test(value)) return value;
      throw refuse(prefix + name, reason);
    },
    keyPair() {
      const privateKey = key('PRIVATE_KEY', readPrivateKey, 'private key without a password');
      const publicKey = key('PUBLIC_KEY', readPublicKey, 'public key');
      if (publicKey !== publicHalfOf(privateKey)) return { privateKey, publicKey };
      throw refuse(`${prefix}PUBLIC_KEY`, `it is your own key, and must be that of ${service}.`);
    },
  };
}

export function readPayments(settings: Settings): PaymentsConfig | undefined {
  const configs = ONLINE_METHODS.flatMap((method) => {
    const provider = providerOf(method);
    const { prefix, name } = provider;
    return settings.uses(prefix) ? [[method, provider.readSettings(ownSettings(settings, prefix, name))] as const] : [];
  });
  return configs.length > 0 ? Object.fromEntries(configs) : undefined;
}
