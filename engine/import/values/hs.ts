import { untyped } from '../read/spool.ts';
import { isBlank, wholeDigits } from './text.ts';

/** The code of a total over all goods. */
export const ALL_GOODS = 'TOTAL';

/** For JavaScript and DuckDB alike, ignoring case. */
export const ALL_GOODS_PATTERN =
  '(grand )?totals?|total g[eé](n[eé])?ral|genel toplam|общий итог|tổng cộng|gesamt(summe|ergebnis)?|totale|totaux|jumlah|all|ag0|(total[ ,-]*(of )?)?all (hs )?(commodities|products|goods)|total trade|合计|总计|总值|全部商品|所有商品|todos los productos|tous produits|insgesamt|всего|итого|toplam|총계|합계|合計|総計|総額';
const ALL_GOODS_TEXT = new RegExp(`^(${ALL_GOODS_PATTERN})$`, 'i');

const meansAllGoods = (text: string): boolean => ALL_GOODS_TEXT.test(text.replace(/^'/, ''));

/** The last heading of each chapter, in any edition since 1988. Chapters 98 and 99 are each country's own. */
const LAST_HEADINGS = [
  0, 6, 10, 9, 10, 11, 4, 14, 14, 10, 8, 9, 14, 2, 4, 22, 5, 4, 6, 5, 9, 6, 9, 9, 4, 30, 21, 16, 53, 42, 6, 5, 15, 7, 7,
  7, 6, 7, 27, 26, 17, 15, 6, 4, 21, 4, 2, 7, 23, 11, 7, 13, 12, 11, 8, 16, 9, 5, 11, 11, 6, 17, 17, 10, 6, 7, 3, 4, 15,
  14, 20, 18, 29, 26, 19, 8, 16, 0, 6, 7, 7, 13, 15, 11, 87, 49, 9, 16, 7, 8, 33, 14, 9, 7, 6, 8, 20, 6, 99, 99,
];
/** The last chapter of each section. */
const SECTION_ENDS = [5, 14, 15, 24, 27, 38, 40, 43, 46, 49, 63, 67, 70, 71, 83, 85, 89, 92, 93, 96, 97, 99];

function isInHs(code: string): boolean {
  const [last = 0, heading] = [LAST_HEADINGS[Number(code.slice(0, 2))], Number(code.slice(2, 4) || 1)];
  return heading >= 1 && heading <= last;
}

const lacksItsZero = (code: string): boolean => isInHs(`0${code}`);

/** The start of a product that has a code of another list, in which a longer code is part of a shorter one. */
export const LISTED_CODE = /^(sitc|bec|naics|isic|nace|cpa) \d+/;

/** The list other than the HS that a text names. A column of classifications may also have Comtrade's short names. */
export function listNamed(text: string, orShort = false): string | undefined {
  if (orShort && /^(S[1-4ST]|B[45E])$/i.test(text)) return /^S/i.test(text) ? 'SITC' : 'BEC';
  const name = /(?<![a-z])(sitc|cuci|ctci|bec|naics|isic|nace|cpa|nst|sctg|end[ -]use)(?![a-z])/i.exec(
    text.replace(/([a-z])([A-Z])/g, '$1 $2'),
  )?.[1];
  return name?.toUpperCase().replace(/CUCI|CTCI/, 'SITC');
}

/** The first and last chapter of "01-24". */
export function chapterRun(text: string): [string, string] | undefined {
  const [, first = '', last = ''] = /^(\d\d) ?[-–] ?(\d\d)(?![\d.-])/.exec(text) ?? [];
  return first < last ? [first, last] : undefined;
}

function digitsOf(cell: string): string | undefined {
  const text = untyped(cell)
    .normalize('NFKC')
    .trim()
    .replace(/^(=?["']|(HS|HTS|SH|NCM|WA)[\s:-]*)|["']$/gi, '');
  // A spreadsheet reads 8507.60 as a number, and drops its zero.
  if (/^\d{3,4}\.[1-9]$/.test(text)) return `${text.replace('.', '')}0`;
  if (/^\d{1,4}\.00+$/.test(text)) return text.replace('.', '');
  if (/^\d(\.\d+)?e\+?\d\d?$/i.test(text)) return Number.isSafeInteger(Number(text)) ? String(Number(text)) : undefined;
  const code = wholeDigits(text) ?? /^(\d+(?:[. -]\d+)*)\.?(?:$|\s*[-:–]\s*\p{L}|\s+\p{L})/u.exec(text)?.[1];
  return code?.replace(/\D/g, '');
}

export const looksLikeHs = (cell: string): boolean => meansAllGoods(cell) || /^\d{1,14}$/.test(digitsOf(cell) ?? '');

/** The codes for a column's distinct cells, with the leading zeros that a spreadsheet took. Other text is kept. */
export function readHsCodes(cells: string[]): { codes: (string | null)[]; repaired: [from: string, to: string][] } {
  // Beside chapters, "01-24" is a run of them.
  const hasChapters = cells.some((cell) => /^\d\d?$/.test(cell));
  const isRun = (cell: string): boolean =>
    chapterRun(cell) !== undefined && (hasChapters || !isInHs(cell.replace(/\D/g, '')));
  const digits = cells.map((cell) => (isRun(cell) ? undefined : digitsOf(cell)));
  const ofLength = (length: number): string[] => digits.filter((code): code is string => code?.length === length);
  // Some tariffs, such as Japan's, do have nine or eleven digits.
  const short = new Set([1, 3, 5, ...[7, 9, 11].filter((length) => ofLength(length).every(lacksItsZero))]);
  if (ofLength(8).length > 0) short.add(7);
  if (ofLength(10).length > ofLength(9).length) short.add(9);
  const repaired: [string, string][] = [];
  const codes = cells.map((cell, index) => {
    const code = digits[index];
    if (!code) return meansAllGoods(cell) ? ALL_GOODS : isBlank(cell) ? null : untyped(cell);
    if (!short.has(code.length) || code.startsWith('0') || (code.length > 1 && !lacksItsZero(code))) return code;
    repaired.push([code, `0${code}`]);
    return `0${code}`;
  });
  return { codes, repaired };
}

/** Whether too many of a column's codes are none of the HS for that to be a slip. */
export function isNoHs(cells: string[]): boolean {
  const written = cells.flatMap((cell) => digitsOf(cell) ?? []);
  // No HS code has one, three or five digits with a zero in front.
  const odd = written.filter((code) => /^0(\d\d){0,2}$/.test(code) || /^00/.test(code));
  const unknown = readHsCodes(written).codes.filter(
    (code) => !code || (code.length % 2 === 1 && code.length < 7) || !isInHs(code),
  );
  const isShort = written.length > 1 && written.every((code) => /^(\d|\d{3})$/.test(code));
  return (
    isShort ||
    (odd.length > 0 && odd.some((code) => /[1-9]|^0$/.test(code))) ||
    (unknown.length > 1 && unknown.length > written.length * 0.2)
  );
}

/** The codes without the HS section that stands before each, as in 20803 for 0803. `digits` is the length that the header gives. */
export function withoutSections(cells: string[], digits: number | undefined): string[] | undefined {
  const stripped = cells.map((cell) => {
    const size = [digits ?? 6, 4, 2].find((length) => [1, 2].includes(cell.length - length)) ?? 0;
    const [section, code] = [Number(cell.slice(0, -size)), cell.slice(-size)];
    const own = SECTION_ENDS.findIndex((last) => Number(code.slice(0, 2)) <= last) + 1;
    return /^\d+$/.test(cell) && size > 0 && (section === own || (own === 22 && section === 21)) && isInHs(code)
      ? code
      : '';
  });
  if (stripped.includes('') || cells.length === 0) return undefined;
  const isLonger = digits !== undefined && stripped.every((code) => code.length === digits);
  return isLonger || (cells.length > 2 && readHsCodes(cells).codes.some((code) => !isInHs(code ?? '')))
    ? stripped
    : undefined;
}
