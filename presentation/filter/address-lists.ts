/*
 * A list in one parameter of an address: `-valueUsd,[size, packed]`. A comma between brackets separates nothing, and a
 * `]` in a field's name is written twice.
 */

const ITEM = /(-?)\[((?:[^\]]|\]\])*)\]([^,]*)|[^,]+/g;

export function splitList(text = ''): string[] {
  return [...text.matchAll(ITEM)].map(([item, sign = '', name, rest = '']) =>
    name === undefined ? item : `${sign}[${name.replaceAll(']]', ']')}]${rest}`,
  );
}

export const joinList = (items: readonly string[]): string =>
  items.map((item) => item.replace(/\](?=.*\])/gs, ']]')).join();
