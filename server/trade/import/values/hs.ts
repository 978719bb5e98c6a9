import { untyped } from '../read/spool.ts';
import { isBlank, wholeDigits } from './text.ts';

/** The code of a total over all goods. */
export const ALL_GOODS = 'TOTAL';

/** For JavaScript and DuckDB alike, ignoring case. */
export const ALL_GOODS_PATTERN =
  'totals?|all|ag0|(total[ ,-]*(of )?)?all (hs )?(commodities|products|goods)|total trade|合计|总计|总值|全部商品|所有商品|todos los productos|tous produits|insgesamt|всего|итого|toplam';
const ALL_GOODS_TEXT = new RegExp(`^(${ALL_GOODS_PATTERN})$`, 'i');

const meansAllGoods = (text: string): boolean => ALL_GOODS_TEXT.test(text.replace(/^'/, ''));

/** The last heading of each chapter whose number begins with a zero. */
const LAST_HEADINGS = [0, 6, 10, 9, 10, 11, 4, 14, 14, 10];

function lacksItsZero(code: string): boolean {
  const heading = Number(code.slice(1, 3));
  return heading >= 1 && heading <= (LAST_HEADINGS[Number(code[0])] ?? 0);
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
  const digits = cells.map(digitsOf);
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
