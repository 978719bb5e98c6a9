import { readHeader, type Words } from './header-words.ts';

/** Between the parts of "Value in thousands of dollars, weight in tonnes" or "单位：万美元、吨". */
const BETWEEN_CLAUSES = /[;:：；、，()（）[\]]|,(?!\d)|\s(?:[/|–-]|in|en|em|в|dalam|and|y|e|et|und|и|ve|dan|và)\s/iu;

const clausesOf = (title: string): string[] => title.replace(/\btop\s*\d+/gi, '').split(BETWEEN_CLAUSES);

function statesMass(clause: string): boolean {
  const { tags, unknown, currency } = readHeader(clause);
  return tags.has('inMass') && unknown === 0 && !currency && !tags.has('other') && !tags.has('numbered');
}

/** The one that they all agree on. */
function agreed(found: Words[]): Words | undefined {
  const meanings = new Set(found.map(({ currency, unit, scale }) => [currency ?? unit, scale].join()));
  return meanings.size === 1 ? found[0] : undefined;
}

/** The words of the lines above a table that give a unit of mass, such as "in tonnes". */
export function massInTitles(titles: string[]): string | undefined {
  const found = titles.flatMap(clausesOf).filter(statesMass);
  return agreed(found.map(readHeader)) && found[0]?.trim();
}

/** What a line such as "Unit: US Dollar thousand" or "Values in millions" says of money. */
export function moneyInTitles(titles: string[]): Pick<Words, 'currency' | 'scale'> | undefined {
  const lines = titles
    .map((title) => clausesOf(title).filter((clause) => !statesMass(clause)))
    .map((clauses) => readHeader(clauses.join(' ')))
    .filter(({ tags }) => !tags.has('other'));
  const named = agreed(lines.filter(({ currency }) => currency));
  const scaled = agreed(lines.filter(isOnlyAScale));
  return named && named.scale !== 1 ? named : scaled ? { currency: named?.currency, scale: scaled.scale } : named;
}

function isOnlyAScale({ tags, unknown }: Words): boolean {
  return (
    unknown === 0 && tags.has('scaled') && [...tags].every((tag) => ['scaled', 'value', 'unit', 'filler'].includes(tag))
  );
}
