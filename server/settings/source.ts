import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { AppError } from '../../contract/catalogue.ts';
import { isLoopback } from '../http/hosts.ts';

export type Environment = Record<string, string | undefined>;

export const PREFIX = 'PORTOLAN_';

// A value may hold a password, so a refusal never repeats it.
export const refuse = (name: string, reason: string): AppError =>
  new AppError('badSetting', { name: PREFIX + name, reason });

export function webAddress(name: string, value: string): URL {
  const url = URL.parse(value);
  if (url?.protocol === 'https:' || (url?.protocol === 'http:' && isLoopback(url.hostname))) return url;
  throw refuse(name, 'it must be an https address, or an http one on this computer.');
}

export function fileText(name: string, path: string): string {
  try {
    const bytes = readFileSync(path);
    // Windows PowerShell saves text as UTF-16.
    return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes);
  } catch {
    throw refuse(name, 'it must be the path of a file that can be read.');
  }
}

/** The settings of the environment, and below them those of a file of `NAME=value` lines. Names are without their prefix. */
export class Settings {
  readonly #values: Environment;
  readonly #namesInFile: string[];
  readonly #asked = new Set<string>();

  constructor(environment: Environment, file = environment[`${PREFIX}CONFIG`]) {
    const stored = file ? parseEnv(fileText('CONFIG', file)) : {};
    const given = Object.entries(environment).filter(([, value]) => value?.trim());
    this.#namesInFile = Object.keys(stored);
    this.#values = { ...stored, ...Object.fromEntries(given) };
  }

  readonly optional = (name: string): string | undefined => {
    this.#asked.add(PREFIX + name);
    return this.#values[PREFIX + name]?.trim() || undefined;
  };

  readonly required = (name: string, service: string): string => {
    const value = this.optional(name);
    if (value === undefined) throw refuse(name, `it is missing, and ${service} needs it.`);
    return value;
  };

  /** Whether any setting that starts with `group` has a value. */
  readonly uses = (group: string): boolean =>
    Object.entries(this.#values).some(([name, value]) => name.startsWith(PREFIX + group) && value?.trim());

  readonly whole = (name: string, least: number, most: number): number | undefined => {
    const value = this.optional(name);
    if (value === undefined) return undefined;
    if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
    throw refuse(name, `it must be a whole number from ${least} to ${most}.`);
  };

  readonly oneOf = <Value extends string>(name: string, choices: readonly Value[]): Value | undefined => {
    const value = this.optional(name)?.toLowerCase();
    const choice = choices.find((one) => one === value);
    if (value === undefined || choice) return choice;
    throw refuse(name, `it must be one of: ${choices.join(', ')}.`);
  };

  readonly list = (name: string): string[] | undefined =>
    this.optional(name)
      ?.split(/\s*,\s*/)
      .filter(Boolean);

  /** Once all settings were read: a name in the file that nothing asked for is a misspelt one. */
  refuseUnknown(): void {
    const name = this.#namesInFile.find((one) => this.#values[one]?.trim() && !this.#asked.has(one));
    if (name) throw new AppError('badSetting', { name, reason: 'there is no such setting.' });
  }
}
