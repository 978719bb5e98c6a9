import { untyped } from '../read/spool.ts';
import { looksLikeCountry, resolveCountry } from '../values/countries.ts';
import { looksLikeDate } from '../values/dates.ts';
import { looksLikeNumber, WITHHELD_PATTERN } from '../values/numbers.ts';
import { placeOf } from '../values/places.ts';
import { BLANK_PATTERN } from '../values/text.ts';
import { readHeader } from './header-words.ts';
import type { Row } from './header.ts';
import { statementsIn } from './statements.ts';
import type { Column } from './table.ts';
import { holdsMostlyCountries, isOfKind, surelyIs } from './value-kinds.ts';

// What one row's own cells say of whether it is a note.

/** A note's number, with whatever marks it as one. */
const MARK = /^[([]?(\d\d?)[.)\]/]?$/;
/** Goods and companies begin alike: "Note books", "Source Trading", 注射器, 初步加工的羊毛. */
const OPENS_A_NOTE =
  /^((provisional|preliminary|estimated?|estimates|revised|(in|ex)clud(es|ing)|values|amounts|(data|figures) (are|is|for|from|in|(in|ex)clude))\b|(source|note)s? ?[:：]|注释?[:：]|包括|包含|不含|不包括|初步(数|统计|核算|估|$)|估计|修订|数据[为来截])/i;
const OPENS_A_UNIT = /^((in|all|units?|value|weights?|figures|expressed)\b|单位|金额|数量|重量|以)/i;
/** Letter case counts, since companies are called "At Home" and "Only Natural". */
const PROSE = [
  /^([Aa]ccording|[Aa]fter|[Aa][st]|[Bb]ased|[Bb]efore|[Bb]y|[Cc]overs|[Dd]ata|[Ff]or|[Ff]rom|[Nn]ot|[Oo]nly|[Rr]efers|[Ss]ee|[Ss]ince|[Uu]ntil|[Uu]p|[Ww]ithout) [\p{Ll}\d]/u,
  / (is|are|was|were|has|have|only|data|withheld|(in|ex)clude[ds])\b|( \p{Ll}+){2}\.$/u,
  /^(仅|只[含计限统]|截[至止]|根据|按.+[计算])|(除外|在内|数据|。)$/,
];
const ENDS_AS_COMPANY = /\s(ltda?|limited|inc|llc|corp|co|plc|gmbh|ag|s\.?a|b\.?v)\.?$|(公司|集团|厂)$/i;
const STANDS_FOR_A_FIGURE = new RegExp(`^(${WITHHELD_PATTERN}|${BLANK_PATTERN}|保密)$`, 'i');
/** Kinds of which a cell plainly is or is not. */
const CLOSED_KINDS = ['hs', 'date', 'flow', 'unit', 'currency', 'transport', 'incoterm'] as const;

export const filled = ({ cells }: Row): string[] => [...new Set(cells.filter(Boolean))].map(untyped);
export const beginsWithNumber = (row: Row): boolean => looksLikeNumber(filled(row)[0] ?? '');
export const textIn = (row: Row): string => filled(row).slice(1).join(', ');
export const numberOf = (row: Row): number => Number(MARK.exec((filled(row)[0] ?? '').normalize('NFKC'))?.[1]);

export function isNote(row: Row): boolean {
  const cells = filled(row);
  return cells.length <= 3 && cells.some((cell) => /\p{L}/u.test(cell)) && !cells.slice(1).some(looksLikeNumber);
}

/** Whether its text says what the figures are in, unlike "Paper in thousands" or a cell of a column of units. */
export function statesUnit(row: Row, tail: Row[]): boolean {
  const text = textIn(row);
  if (statementsIn(text).length === 0) return false;
  const at = row.cells.findLastIndex(Boolean);
  const isOfColumn = tail.some(({ line, cells }) => line < row.line && statementsIn(cells[at] ?? '').length > 0);
  return OPENS_A_UNIT.test(text) || (readHeader(text).unknown === 0 && !isOfColumn);
}

export const opensANote = (text: string): boolean => OPENS_A_NOTE.test(text);
export const isProse = (text: string): boolean => PROSE.some((form) => form.test(text));
export const endsAsCompany = (text: string): boolean => ENDS_AS_COMPANY.test(text);

export const isCellOfData = (text: string): boolean =>
  looksLikeCountry(text) || looksLikeDate(text) || STANDS_FOR_A_FIGURE.test(text);

/** Whether the text is of the column's kind. Nothing for a column of free text, such as goods or companies. */
export function fitsColumn(text: string, column: Column): boolean | undefined {
  if (holdsMostlyCountries(column)) return placeOf(resolveCountry(text) ?? text).kind !== 'unknown';
  const kinds = CLOSED_KINDS.filter((kind) => surelyIs(column, kind));
  return kinds.length > 0 ? kinds.some((kind) => isOfKind(text, kind)) : undefined;
}
