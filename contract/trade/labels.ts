import type { Locale, Translated } from '../core/messages.ts';
import {
  COUNTRY_FIELDS,
  FIELD_NAMES,
  GROUP_FIELDS,
  isOneOf,
  isRest,
  OTHER_ASIA,
  REST_OF,
  WORLD,
  type FieldName,
  type Flow,
  type Transport,
} from './fields.ts';
import { TEXTS } from '../texts/index.ts';
import { COST_FIELDS, isFieldRef, nameIn, type FieldRef } from './field-refs.ts';

/** Headers on screen and in exports. The importer recognises them, so changing one needs an alias for the old text. */
export const FIELD_LABELS: Record<FieldName, Translated> = TEXTS.trade.fields;

/** A column or an own field goes by its name in every language. */
export function fieldLabel(field: FieldName | FieldRef, locale: Locale): string {
  const name = isFieldRef(field) ? nameIn(field) : field;
  if (isOneOf(COST_FIELDS, name)) return TEXTS.trade.costs[name][locale];
  return isOneOf(FIELD_NAMES, name) ? FIELD_LABELS[name][locale] : name;
}

export const NOT_STATED = TEXTS.trade.notStated;
/** In place of a growth figure. */
export const FROM_ZERO = TEXTS.trade.fromZero;
export const OTHERS = TEXTS.trade.others;

export const FLOW_LABELS: Record<Flow, Translated> = TEXTS.trade.flows;

export const TRANSPORT_LABELS: Record<Transport, Translated> = TEXTS.trade.transports;

const WORLD_LABEL = TEXTS.trade.world;

// The short names of Hong Kong and Macao are the ones that customs statistics use.
const SHORT_NAMED = new Set(['HK', 'MO', 'PS']);
/** Intl is slow to start and to ask, and a grid asks for every cell. */
const regionNames: Partial<Record<`${Locale} ${'long' | 'short'}`, Intl.DisplayNames>> = {};
const namedRegions: Record<Locale, Record<string, string | undefined>> = { en: {}, zh: {} };

function regionName(code: string, locale: Locale): string {
  // Intl reads a former country's code as its successor's, which would misname the trade.
  if (new Intl.Locale(`und-${code}`).region !== code) return code;
  const style = SHORT_NAMED.has(code) ? 'short' : 'long';
  const names = (regionNames[`${locale} ${style}`] ??= new Intl.DisplayNames([locale], { type: 'region', style }));
  return names.of(code) ?? code;
}

const CHINESE_REGIONS = new Map(
  Object.entries({
    world: '世界',
    africa: '非洲',
    america: '美洲',
    americas: '美洲',
    asia: '亚洲',
    europe: '欧洲',
    oceania: '大洋洲',
    'north america': '北美洲',
    'south america': '南美洲',
    'latin america': '拉丁美洲',
    'middle east': '中东',
    'european union': '欧盟',
    eu: '欧盟',
    'eu-27': '欧盟27国',
    'eu-28': '欧盟28国',
    asean: '东盟',
  }),
);

/** `others` is what Chinese calls the other members of the total. */
function restLabel(key: string, locale: Locale, others: string): string {
  if (locale === 'en') return key;
  const total = key.slice(REST_OF.length);
  return (
    (CHINESE_REGIONS.get(total.toLowerCase().replace(/^the /, '')) ?? total).replace(/\P{Script=Han}$/u, '$& ') + others
  );
}

export function countryName(key: string, locale: Locale): string {
  if (isRest(key)) return restLabel(key, locale, '其他地区');
  if (key === WORLD) return WORLD_LABEL[locale];
  if (key === OTHER_ASIA) return TEXTS.trade.otherAsia[locale];
  return /^[A-Z]{2}$/.test(key) ? (namedRegions[locale][key] ??= regionName(key, locale)) : key;
}

/** What people read for a group's key or a record's value. */
export function keyLabel(field: FieldName | FieldRef, key: string | null, locale: Locale): string {
  if (key === null) return NOT_STATED[locale];
  if (isOneOf(COUNTRY_FIELDS, field)) return countryName(key, locale);
  if (field === 'product' && isRest(key)) return restLabel(key, locale, '项下其他商品');
  const labels: Record<string, Translated> =
    field === 'flow'
      ? FLOW_LABELS
      : field === 'transport'
        ? TRANSPORT_LABELS
        : isOneOf(GROUP_FIELDS, field)
          ? TEXTS.trade.countryGroups
          : {};
  return Object.hasOwn(labels, key) ? (labels[key]?.[locale] ?? key) : key;
}
