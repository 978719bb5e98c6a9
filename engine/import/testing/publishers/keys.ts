import { itemAt, type Random } from '../../../sample/random.ts';
import { between, inventedWord, shuffled } from './draws.ts';
import { ENGLISH, FOREIGN_TOTALS, OTHER_LOCALES, type Language } from './languages.ts';
import { GOODS, RESIDUAL, type Trade } from './trade.ts';

/** A label in a table, and the partners, goods, periods, flows or measures that it stands for. */
export interface Key {
  label: string;
  members: string[];
}

export interface Keys {
  keys: Key[];
  traits: string[];
}

function totalLabel(random: Random, language: Language): string {
  const word = inventedWord(random);
  return random.pick([language.total, language.total, random.pick(FOREIGN_TOTALS), word, word.toUpperCase()]);
}

function groupLabel(random: Random): string {
  const word = inventedWord(random);
  return random.pick([word, `${word} Union`, `Zona ${word}`, word.slice(0, 5).toUpperCase()]);
}

/** Every partner is either listed or within a listed sum, so the file holds the whole of the trade. */
export function partnerKeys(random: Random, { partners }: Trade, language: Language): Keys {
  const locale = language === ENGLISH && random.chance(0.25) ? random.pick(OTHER_LOCALES) : language.locale;
  const names = new Intl.DisplayNames(locale, { type: 'region' });
  const residual = language === ENGLISH ? random.pick(['Bunkers', 'Areas, nes', language.others]) : language.others;
  const countries = partners.filter((partner) => partner !== RESIDUAL);
  const hasTotal = random.chance(0.7);
  const grouping = countries.length < 5 ? 'none' : random.pick(['none', 'flat', 'nested', 'overlapping']);
  const [isAbove, isApart] = [random.chance(0.6), random.chance(0.25)];

  const cut = between(random, 3, Math.max(3, countries.length - 2));
  const [first, second] = [countries.slice(0, cut), countries.slice(cut, cut + between(random, 2, 5))];
  const mayHide = countries.length > 3 && (hasTotal || grouping === 'flat' || grouping === 'nested');
  const unlisted = mayHide && random.chance(0.25) ? itemAt(countries, 2) : null;

  const list = (members: string[]): Key[] =>
    members
      .filter((member) => member !== unlisted)
      .map((member) => ({ label: member === RESIDUAL ? residual : (names.of(member) ?? member), members: [member] }));
  const sum = (label: string, members: string[], parts: Key[]): Key[] =>
    isAbove ? [{ label, members }, ...parts] : [...parts, { label, members }];
  const group = (members: string[], parts = list(members)): Key[] => sum(groupLabel(random), members, parts);

  let keys = list(partners);
  if (grouping !== 'none') {
    const inner = grouping === 'nested' ? [...group(first.slice(0, 2)), ...list(first.slice(2))] : list(first);
    keys = [...group(first, inner), ...group(second), ...list(partners.slice(cut + second.length))];
    if (grouping === 'overlapping') {
      const across = [itemAt(first, 0), itemAt(second, 0)];
      keys.push(...group(across, random.chance(0.4) && !isApart ? list(across) : []));
    }
    if (isApart) keys = [...keys.filter(({ members }) => members.length > 1), ...shuffled(random, list(partners))];
  }
  if (hasTotal) keys = sum(totalLabel(random, language), partners, keys);

  const traits = [`countries in ${locale}`];
  if (hasTotal) traits.push('total');
  if (grouping !== 'none') traits.push(`${grouping} groups`);
  if (unlisted) traits.push('unlisted member');
  if (new Set(keys.map(({ label }) => label)).size < keys.length) traits.push('members listed twice');
  return { keys, traits };
}

export function goodsKeys(random: Random, { goods }: Trade, language: Language): Keys & { header: string } {
  const style = random.pick(['codes', 'labels', 'names', 'names']);
  const key = (code: string, name: string, members: string[]): Key => ({
    label: style === 'codes' ? code : style === 'names' ? name : `${code} ${name}`,
    members,
  });
  const [hasGroups, hasTotal, isAbove] = [
    goods.length > 2 && random.chance(0.6),
    random.chance(0.4),
    random.chance(0.6),
  ];
  const sum = (whole: Key, parts: Key[]): Key[] => (isAbove ? [whole, ...parts] : [...parts, whole]);

  const keys = ['0805', '0808'].flatMap((heading, index) => {
    const members = goods.filter((code) => code.startsWith(heading));
    const parts = members.map((code) => key(code, itemAt(language.goods, GOODS.indexOf(code)), [code]));
    if (!hasGroups || members.length < 2) return parts;
    const name = random.chance(0.5) ? inventedWord(random) : itemAt(language.goods, GOODS.length + index);
    return sum(key(heading, name, members), parts);
  });
  return {
    header: style === 'codes' ? language.code : language.product,
    keys: hasTotal ? sum({ label: totalLabel(random, language), members: goods }, keys) : keys,
    traits: [`goods as ${style}`, ...(hasGroups ? ['groups of goods'] : []), ...(hasTotal ? ['total of goods'] : [])],
  };
}
