import { isFieldRef, type FieldRef, type FieldUse } from '../../contract/trade/field-refs.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { joinList, splitList } from './address-lists.ts';
import type { FieldList } from '../words/field-list.ts';
import { parseFilter, toSearch, withFilter, type Param } from './url.ts';

/** The parameters that hold one field, and those that hold a list of them. */
const SINGLES = new Map<string, FieldUse>([
  ['by', 'value'],
  ['per', 'number'],
  ['outliers.per', 'number'],
]);
const LISTS = new Map<string, FieldUse>([
  ...['down', 'across', 'order'].map((name) => [name, 'value'] as const),
  ...['values', 'measures', 'sort', 'ranked'].map((name) => [name, 'figure'] as const),
]);

/** `undefined` takes the field out. */
type Replace = (ref: FieldRef, use: FieldUse) => FieldRef | undefined;

/** A field may stand between a prefix and a suffix: `not.[size]`, `-[size].coverage`. */
function replaceIn(text: string, use: FieldUse, replace: Replace): string[] {
  const [, before = '', ref, after = ''] = /^(not\.|min\.|max\.|-|)(\[.+\])(\.coverage|)$/s.exec(text) ?? [];
  if (!isFieldRef(ref)) return [text];
  const next = replace(ref, use);
  return next ? [before + next + after] : [];
}

function replaceFields(search: string, replace: Replace): string {
  const params = [...new URLSearchParams(search)];
  const taken = new Set(params.map(([name]) => name));
  const replaced = params.flatMap(([name, text]): Param[] => {
    const [single, listed] = [SINGLES.get(name), LISTS.get(name)];
    if (single) return replaceIn(text, single, replace).map((value) => [name, value]);
    if (listed && text.includes('[')) {
      const items = splitList(text).flatMap((item) => replaceIn(item, listed, replace));
      return items.length > 0 ? [[name, joinList(items)]] : [];
    }
    // Conditions under two names of one field must both hold. Under one name they would be alternatives.
    const names = replaceIn(name, /^(min|max)\./.test(name) ? 'number' : 'value', replace);
    return names.map((next) => [taken.has(next) ? name : next, text]);
  });
  return JSON.stringify(replaced) === JSON.stringify(params) ? search : toSearch(replaced);
}

/** The fields that a query string names by reference, each with how it uses them. */
export function fieldsNamedIn(search: string): [FieldRef, FieldUse][] {
  const uses: [FieldRef, FieldUse][] = [];
  replaceFields(search, (ref, use) => {
    uses.push([ref, use]);
    return ref;
  });
  return uses;
}

export const withPresentNames = (search: string, fields: FieldList): string =>
  replaceFields(search, (ref) => fields.present(ref));

export function presentFilter(filter: Filter, fields: FieldList): Filter {
  const search = withFilter('', filter);
  const present = withPresentNames(search, fields);
  return present === search ? filter : parseFilter(present).filter;
}

/** Without the parts that use this field in a way in which it cannot serve. */
export const withoutFaulty = (search: string, faulty: FieldRef, fields: FieldList): string =>
  replaceFields(search, (ref, use) => (ref === faulty && fields.faultOf(ref, use) ? undefined : ref));
