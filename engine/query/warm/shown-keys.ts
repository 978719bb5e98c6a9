import type { Grouping } from '../../../contract/trade/field-refs.ts';
import { isOneOf, TIME_DIMENSIONS } from '../../../contract/trade/fields.ts';
import { keyOfCode } from '../../store/index.ts';
import { nameKindOf } from '../fields/dimensions.ts';
import type { Reader } from '../gate/reader.ts';
import { Names } from './names.ts';
import { namesFor } from './shelf.ts';

/** What `visibleKey` gives for these grouping keys, which come as text. It spares a statement the planning of that. */
export async function shownKeys(reader: Reader, field: Grouping, keys: (string | null)[]): Promise<(string | null)[]> {
  const kind = nameKindOf(field);
  if (!kind) return isOneOf(TIME_DIMENSIONS, field) ? keys.map((key) => key && keyOfCode(Number(key))) : keys;
  const stated = keys.filter((key) => key !== null);
  if (stated.length === 0) return keys;
  const names = (await namesFor(reader, kind)) ?? (await Names.some(reader, kind, [...new Set(stated)]));
  return keys.map((key) => key && names.of(key));
}
