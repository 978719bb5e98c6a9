import type { Gateway } from './gateway.ts';
import type { Currency, Offer } from '../../../contract/core/money.ts';

/** The settings of one provider, named without its prefix. Each refuses a value that is missing or misshapen. */
export interface OwnSettings {
  has(name: string): boolean;
  required(name: string): string;
  /** Of `URL`, which is `live` unless it is set. */
  origin(live: string): string;
  shaped(name: string, shape: RegExp, reason: string): string;
  /** From the setting itself, or from the file that `NAME_FILE` names. */
  key<Key>(name: string, read: (text: string) => Key | undefined, kind: string): Key;
  /** Our `PRIVATE_KEY`, and the provider's `PUBLIC_KEY`. */
  keyPair(): { privateKey: string; publicKey: string };
}

/** All that the platform knows of a payment provider. */
export interface PaymentProvider<Config extends { url: string }> {
  name: string;
  /** Whether the buyer scans its code, or goes to its page. */
  by: 'code' | 'page';
  currencies: readonly Currency[];
  icon: Offer['icon'];
  /** Of its settings. It is set up if any of them is. */
  prefix: string;
  readSettings(settings: OwnSettings): Config;
  /** A setting besides the address that puts it in a test mode, if one does. */
  testSetting?(config: Config): string | undefined;
  connect(config: Config): Gateway;
}
