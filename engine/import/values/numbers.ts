import type { DecimalMark } from '../../../contract/data/imports/index.ts';
import { textLiteral } from '../../duckdb/index.ts';
import { untyped } from '../read/spool.ts';
import { CURRENCY_CODES, CURRENCY_SIGNS, knownCurrency } from './currencies.ts';
import { knownUnit } from './units.ts';

const EXPONENT = '([eE][-+]?\\d{1,3})?';
const form = (group: string, mark: string): string =>
  `[-+]?((\\d+|[1-9]\\d{0,2}([${group} ]\\d{2,3})*[${group} ]\\d{3})([${mark}]\\d*)?|[${mark}]\\d+)${EXPONENT}`;

/** Groups may be of two digits, as in India. */
const FORMS: Record<DecimalMark, string> = { point: form(',', '.'), comma: form('.', ',') };
const AMBIGUOUS = '[-+]?[1-9]\\d{0,2}[.,]\\d{3}';
/** A number and nothing else, which DuckDB reads without our help. */
export const PLAIN = '-?\\d+(\\.\\d+)?';

const signs = Object.keys(CURRENCY_SIGNS).map((sign) => sign.replaceAll('$', '\\$'));
const PREFIX = `(?i:${signs.join('|')}|¥|￥|RMB|Rs\\.?|Rp\\.?)|${[...CURRENCY_CODES].join('|')}`;
/** Sign, currency, sign, digits, and whatever follows them. */
const PARTS = `^([-+(]?) ?(${PREFIX})? ?([-+(]?)([\\d.,](?:[\\d., ]*[\\d])?(?:[eE][-+]?\\d+)?)(-?)\\)? ?([^\\d.,()][^()]{0,24}|\\.)?\\)?$`;

const matches = (text: string, pattern: string): string => `regexp_full_match(${text}, ${textLiteral(pattern)})`;

export const isPlainSql = (cell: string): string => matches(cell, PLAIN);

/** A struct of a cell's signed `digits`, still with their marks, and the currency or unit beside them as `label`. */
export function splitNumberSql(cell: string): string {
  const ascii = `translate(${cell}, '０１２３４５６７８９．，－−＄\u00a0\u202f\u2009\u3000''’' || chr(1), '0123456789.,--$      ')`;
  const parts = `regexp_extract(regexp_replace(trim(${ascii}), ' ?[(\\[]([a-zA-Z])[)\\]]$', ' \\1'), ${textLiteral(PARTS)}, ['s1', 'prefix', 's2', 'digits', 's3', 'suffix'])`;
  return `list_transform([${parts}], lambda p: {
    digits: CASE WHEN p.s1 IN ('-', '(') OR p.s2 IN ('-', '(') OR p.s3 = '-' THEN '-' ELSE '' END || p.digits,
    label: nullif(CASE WHEN p.suffix NOT IN ('', '.') THEN p.suffix ELSE p.prefix END, '')})[1]`;
}

export const fitsMarkSql = (digits: string, mark: DecimalMark): string => matches(digits, FORMS[mark]);
export const isAmbiguousSql = (digits: string): string => matches(digits, AMBIGUOUS);

/** The digits as DuckDB reads them. A number that can only have the other mark is read with that one. */
export function plainDigitsSql(digits: string, mark: DecimalMark): string {
  const read = {
    point: `translate(${digits}, ', ', '')`,
    comma: `translate(${digits}, ',. ', '.')`,
  };
  const other = mark === 'point' ? 'comma' : 'point';
  return `CASE WHEN ${fitsMarkSql(digits, mark)} THEN ${read[mark]} WHEN ${fitsMarkSql(digits, other)} THEN ${read[other]} END`;
}

/** Sums of a billion amounts below this cannot overflow. */
export const LARGEST = '1e22';

/** Exact where the text allows it. The narrow type is tried first because it is several times faster. */
export function decimalSql(plain: string): string {
  return `coalesce(try_cast(${plain} AS DECIMAL(18, 6))::DECIMAL(38, 6), try_cast(${plain} AS DECIMAL(28, 6)))`;
}

/** Fifteen digits hide the noise of binary fractions. */
export function scaledSql(amount: string, factor: string): string {
  const product = `try_cast(${amount} AS DOUBLE) * ${factor}`;
  return `CASE WHEN abs(${product}) < ${LARGEST} THEN try_cast(printf('%.15g', ${product}) AS DECIMAL(38, 6)) END`;
}

/** What a publisher writes after a figure that is provisional, estimated or revised: `80 p`, `20 be`, `75*`. */
const FLAG = /^(?!bn$)([bcdefinprsuz]{1,3}|[EPRF]|[*†]{1,3})$/;
const SUFFIXES: Record<string, number> = {
  k: 1e3,
  K: 1e3,
  m: 1e6,
  M: 1e6,
  mn: 1e6,
  B: 1e9,
  bn: 1e9,
  thousand: 1e3,
  million: 1e6,
  Million: 1e6,
  mln: 1e6,
  billion: 1e9,
  Billion: 1e9,
  万: 1e4,
  亿: 1e8,
};

/** What a figure is multiplied by for the text after it, if that is a flag or, for money, a scale. */
export function factorOfSuffix(text: string, isMoney: boolean): number | undefined {
  return FLAG.test(text) ? 1 : isMoney && Object.hasOwn(SUFFIXES, text) ? SUFFIXES[text] : undefined;
}

/** For DuckDB, ignoring case: a figure that the publisher has but does not give. */
export const WITHHELD_PATTERN = ': ?[a-z]*c[a-z]*|[(\\[]?[cdwx][)\\]]?|confidential|withheld|suppressed|n\\.?p\\.?';

/** For telling columns apart. Amounts themselves are read in SQL. */
export function looksLikeNumber(cell: string): boolean {
  const text = untyped(cell)
    .normalize('NFKC')
    .replace(/ ?[([]([a-z])[)\]]$/i, ' $1');
  const [, before = '', digits, after = ''] =
    /^[-−+(]?\s?([^\d.,()+-]{0,4})[-+(]?([\d.,][\d.,'’\s]{0,40}(?:e[-+]?\d+)?)[-)]?\s?(\D.{0,20})?$/i.exec(text) ?? [];
  const isLabel = (label: string): boolean =>
    !label.trim() || label === '¥' || Boolean(knownCurrency(label) ?? knownUnit(label));
  // A flag stands apart from its figure, so that a code such as "12b" is no number.
  const isFlagged =
    factorOfSuffix(after, true) !== undefined && (/[\s*]/.test(text) || Boolean(before) || /\.\d/.test(text));
  return digits !== undefined && /\d/.test(digits) && isLabel(before) && (isLabel(after) || isFlagged);
}

const WHOLE_FORMS = { point: new RegExp(`^${FORMS.point}$`), comma: new RegExp(`^${FORMS.comma}$`) };

/** A list's cells as numbers, if all that are filled can be read with one mark. Codes with a leading zero cannot. */
export function numbersOf(cells: (string | number)[], likely: DecimalMark = 'point'): (number | null)[] | undefined {
  const fits = (mark: DecimalMark): boolean =>
    cells.every(
      (cell) =>
        typeof cell === 'number' ||
        !cell ||
        (cell.length < 40 && WHOLE_FORMS[mark].test(cell) && !/^(0\d+|\d{16,})$/.test(cell)),
    );
  const mark = [likely, 'point' as const, 'comma' as const].find(fits);
  const plain = (cell: string): string =>
    mark === 'comma' ? cell.replace(/[. ]/g, '').replace(',', '.') : cell.replace(/[, ]/g, '');
  return mark && cells.map((cell) => (typeof cell === 'number' ? cell : cell ? Number(plain(cell)) : null));
}
