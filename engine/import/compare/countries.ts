import { REST_OF, WORLD } from '../../../contract/trade/fields.ts';
import { countryGroup } from '../values/country-groups.ts';

// Countries and groups go by their `countryKey` here.

export const WORLD_KEY = WORLD.toLowerCase();
export const REST_KEY = REST_OF.toLowerCase();

const LETTERS = Array.from({ length: 26 }, (_, index) => String.fromCharCode(97 + index));
const CODES = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));

export interface Area {
  key: string;
  /** Whatever it holds has a smaller one. */
  width: number;
  /** Unknown for the world, and for a name that we do not know. */
  codes?: string[];
}

export function areaOf(key: string): Area {
  const name = key.startsWith(REST_KEY) ? key.slice(REST_KEY.length) : key;
  if (name === WORLD_KEY || name === `the ${WORLD_KEY}`) return { key, width: CODES.length + 2 };
  const has = countryGroup(name);
  if (!has) return name === key ? { key, width: 1, codes: [key] } : { key, width: CODES.length + 1 };
  const codes = CODES.filter((code) => has(code.toUpperCase()));
  return { key, width: codes.length, codes };
}

/** Whether trade with `inner` is part of that with `outer`. The rest of a group does not hold the group. */
export function holds(outer: Area, inner: Area): boolean {
  if (outer.key === inner.key) return true;
  if (inner.key === '' || inner.width >= outer.width || outer.key === REST_KEY + inner.key) return false;
  const { codes } = outer;
  return !codes || inner.codes?.every((code) => codes.includes(code)) === true;
}
