import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { z } from 'zod';
import { AppError } from '../../contract/catalogue.ts';
import { maxmind } from '../on-demand.ts';

export interface LocationConfig {
  /** A database of countries or cities in MaxMind's format. */
  file: string;
  /** The address of its publisher, where the licence asks for a link. */
  credit?: string;
}

export interface Locator {
  /** ISO 3166-1 alpha-2. */
  countryOf(address: string): string | undefined;
  credit?: string;
}

/** MaxMind's own files nest the code, and most free ones do not. */
const countrySchema = z.union([
  z.object({ country: z.object({ iso_code: z.string() }) }).transform(({ country }) => country.iso_code),
  z.object({ country_code: z.string() }).transform(({ country_code }) => country_code),
]);

function open(file: string) {
  const { Reader } = maxmind();
  try {
    return new Reader(readFileSync(file));
  } catch {
    const reason = "it must be the path of a readable file in MaxMind's format (.mmdb).";
    throw new AppError('badSetting', { name: 'PORTOLAN_LOCATION_FILE', reason });
  }
}

export function fileLocator({ file, credit }: LocationConfig): Locator {
  const reader = open(file);
  return {
    credit,
    countryOf(address) {
      const plain = address.replace(/^::ffff:(?=\d+\.)/i, '');
      const version = isIP(plain);
      if (version === 0 || version > reader.metadata.ipVersion) return undefined;
      return countrySchema.safeParse(reader.get(plain)).data;
    },
  };
}
