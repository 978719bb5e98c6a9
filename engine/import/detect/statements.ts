import { scalesNamed } from '../values/languages.ts';
import { readHeader, type Words } from './header-words.ts';

/** What one clause of a title, a label or a note says of the amounts: "US$ million", "in tonnes". */
export interface Statement {
  text: string;
  /** The line that it stands in. */
  line: string;
  /** `any` is a scale alone, as in "(thousands)". */
  of: 'money' | 'mass' | 'quantity' | 'any';
  scale: number;
  currency?: string;
  isBareDollar?: boolean;
  unit?: string;
  /** False where it may be about something else, as in "shipments over 1 million USD". */
  isSure: boolean;
}

/** Between the parts of "Value in thousands of dollars, weight in tonnes" or "单位：万美元、吨". */
const BETWEEN_CLAUSES =
  /[;:：；、，()（）[\]|]|,(?!\d)|(?<=\p{L}{4})\.(?:\s|$)|(?:^|\s)(?:[/–-]|in|en|em|в|dalam|and|y|e|et|und|и|ve|dan|và)\s/iu;
const SAYS_NOTHING =
  /\btop\s*\d+|^(table|tab\.?|tabel+[ae]?|cuadro|tableau|表)\s*[\d.-]+\w?|\b(19|20)\d\d(\s*[-–/]\s*\d{2,4})?\b年?|euro[ -]?(area|zone)|(at )?current prices|\b(of|per) which\b/gi;
const NOT_OF_TRADE =
  /price|\brates?\b|unit value|\bper\b|\bdut(y|ies)|\btax|\bgdp\b|freight|precio|preço|prix|preis|цена|курс|单价|汇率|均价|単価|단가/i;
/** Digits that belong to a scale or a unit, and are no figure. */
const DIGITS_OF_SCALE = /(?<![\d,.])(1[ ,.]?)?000([ ,.]?000)*s?(?![\d,.]*\d)|(?<![\d,.])100?(?= ?\p{L})|(?<=m)[23]/gu;
/** Shorter words of scale ("k", "mil", "bin") are also other words, so they count only beside a currency or unit. */
const PLAIN_SCALE = /\p{L}{5}|百万|千万|十亿|億|亿/u;

/** Takes a word that only `Intl` knows for the scale that it names. */
export function withForeignScale(words: Words): Words {
  const named = words.unknownWords.filter((word) => word.length > 2).map((word) => [word, scalesNamed(word)] as const);
  const [word, [scale, ...others] = []] = named.find(([, scales]) => scales.length > 0) ?? [];
  if (!word || !scale) return words;
  const unknownWords = others.length > 0 ? words.unknownWords : words.unknownWords.filter((each) => each !== word);
  const tags = new Set(words.tags).add('scaled');
  const scaleWords = [...words.scaleWords, word];
  return { ...words, tags, unknownWords, scaleWords, unknown: unknownWords.length, scale: words.scale * scale };
}

function statementOf(text: string, line: string, isOfValue: boolean): Statement | undefined {
  const words = withForeignScale(readHeader(text));
  const { tags, scale, currency, isBareDollar, unit } = words;
  const hasUnit = tags.has('inMass') || (tags.has('inUnit') && scale !== 1);
  if (!currency && !hasUnit && scale === 1) return undefined;
  const isFigure = /\d/.test(text.replace(DIGITS_OF_SCALE, ''));
  const strange = words.unknown + Number(tags.has('other'));
  // A code or a full name is a currency whatever stands before it, but "dollars" may follow any country's name.
  const leeway = currency && !isBareDollar && !hasUnit ? 3 : 0;
  const isSure = !isFigure && strange <= leeway && !(currency && hasUnit) && !NOT_OF_TRADE.test(text);
  const isLoud =
    scale !== 1 && (Boolean(currency) || hasUnit || words.scaleWords.some((word) => PLAIN_SCALE.test(word)));
  if (!isSure && !isLoud) return undefined;
  const of = currency ? 'money' : tags.has('inMass') ? 'mass' : hasUnit ? 'quantity' : isOfValue ? 'money' : 'any';
  return { text: text.trim(), line, of, scale, currency, isBareDollar, unit, isSure };
}

export function statementsIn(line: string): Statement[] {
  const clauses = line.slice(0, 1000).replace(SAYS_NOTHING, ' ').split(BETWEEN_CLAUSES);
  const said = clauses.map(readHeader);
  const isOfValue = said.some(({ tags, currency }) => Boolean(currency) || tags.has('value'));
  return clauses.flatMap((clause, at) => {
    const found = statementOf(clause, line, isOfValue && !said[at - 1]?.tags.has('weight'));
    if (!found) return [];
    // In "Average price (USD)", the currency is the price's.
    return NOT_OF_TRADE.test(clauses[at - 1] ?? '') ? { ...found, isSure: false } : found;
  });
}

/** The statements' one value of this kind, where they do not contradict each other. */
export function agreed(statements: Statement[], read: (statement: Statement) => unknown): Statement | undefined {
  const saying = statements.filter((each) => each.isSure && read(each) !== undefined);
  return new Set(saying.map(read)).size === 1 ? saying[0] : undefined;
}

/** A header for what these lines say that a table's figures are: "value million USD", "weight tonnes". */
export function measureIn(lines: string[]): string | undefined {
  const all = lines.flatMap(statementsIn).filter(({ isSure }) => isSure);
  const currency = agreed(all, (each) => each.currency);
  if (currency) {
    const scale = agreed(all, (each) => (each.of === 'money' && each.scale !== 1 ? each.scale : undefined))?.scale;
    return `value ${scale ? `${scale} ` : ''}${currency.isBareDollar ? 'dollars' : (currency.currency ?? '')}`;
  }
  if (all.some(({ of }) => of === 'money')) return undefined;
  return agreed(all, (each) => (each.of === 'any' ? undefined : `${each.scale} ${each.unit ?? ''}`))?.text;
}
