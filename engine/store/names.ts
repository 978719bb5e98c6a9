import { hash } from 'node:crypto';
import { sql, type Sql } from '../sql/index.ts';

/** Company and place names that say nothing. Records keep the spelling, and group as "Not stated". */
export const BUILT_IN_PLACEHOLDERS = [
  ...['To order', 'To the order', 'To order of', 'To the order of', 'To order of shipper', 'To the order of shipper'],
  ...[
    'Order',
    'Same as consignee',
    'Same as above',
    'N/A',
    'Null',
    'None',
    'Nil',
    'NaN',
    'Unknown',
    'Unknown customer',
  ],
  ...['Not available', 'Not applicable', 'Not declared', 'Not specified', 'Not stated', 'Unspecified', 'Undisclosed'],
  ...['Confidential', 'No disponible', 'Desconocido', 'A la orden', 'Não informado', 'Inconnu', 'Unbekannt'],
  ...['Various', 'Various suppliers', 'Various buyers', 'Various customers', 'Miscellaneous', 'Varios', 'Diversos'],
  ...['未知', '不详', '无', '未注明', '凭指示'],
];

/** Drops case, spacing and punctuation. Stored keys come from it, so changing it changes the workspace format. */
export function normalizeName(name: string): string {
  return (
    name
      .normalize('NFKC')
      // Upper case first folds ß, final sigma and dotless i; the dot that lower-casing İ leaves behind then goes.
      .toUpperCase()
      .toLowerCase()
      .replace(/[^\p{L}\p{N}\p{M}]|\u0307/gu, '')
  );
}

const PLACEHOLDERS = new Set(['', ...BUILT_IN_PLACEHOLDERS.map(normalizeName)]);

/** The first 60 bits of the normalised name's SHA-1, so that every import gives a name the same key unasked. */
export function nameKey(name: string): bigint | null {
  const normalized = normalizeName(name);
  return PLACEHOLDERS.has(normalized) ? null : BigInt(`0x${hash('sha1', normalized).slice(0, 15)}`);
}

/** `nameKey` for a name in ASCII, where SQL's rules for case and letters are sure to be JavaScript's. */
export function asciiNameKeySql(name: Sql): Sql {
  const normalized = sql`regexp_replace(lower(${name}), '[^a-z0-9]+', '', 'g')`;
  return sql`CASE WHEN ${normalized} NOT IN (${[...PLACEHOLDERS].map(sql.literal)})
    THEN ('0x' || left(sha1(${normalized}), 15))::BIGINT END`;
}
