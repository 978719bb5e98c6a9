import { sql } from '../../sql/index.ts';

/** What keywords are looked for in, over the columns of `heldRecords`. */
export const KEYWORD_TEXT = sql`coalesce(${sql.column('description')}, ${sql.column('product')})`;

/** The scripts that put spaces between words. Chinese does not, so its words match anywhere. */
const SPACED = ['Latin', 'Cyrillic', 'Greek', 'Arabic', 'Hebrew'];
const SPACED_LETTER = new RegExp(`[${SPACED.map((script) => `\\p{Script=${script}}`).join('')}]`, 'u');
const NO_LETTER = `[^${SPACED.map((script) => `\\p{${script}}`).join('')}]`;
const FULL_WIDTH_OFFSET = 0xfee0;

function characterPattern(character: string): string {
  if (character === ' ') return '\\s*';
  const code = character.codePointAt(0) ?? 0;
  const forms = code > 0x20 && code < 0x7f ? [code, code + FULL_WIDTH_OFFSET] : [code];
  return `${character === '%' ? '\\s*' : ''}[${forms.map((form) => `\\x{${form.toString(16)}}`).join('')}]`;
}

/**
 * An RE2 pattern for a keyword as a whole word, in any case and width: "SL" is in "480SL" and not in "island", and "7%"
 * is not in "75.7%".
 */
export function keywordPattern(keyword: string): string {
  const characters = Array.from(keyword.normalize('NFKC').trim().replace(/\s+/g, ' '));
  const edge = (character: string | undefined, ofNumber: string, ofWord: string): string =>
    /\d/.test(character ?? '') ? ofNumber : SPACED_LETTER.test(character ?? '') ? ofWord : '';
  const before = edge(characters[0], '(?:(?:^|\\PN)[.,]|^|[^\\pN.,])', `(?:^|${NO_LETTER})`);
  const after = edge(characters.at(-1), '(?:[.,](?:$|\\PN)|$|[^\\pN.,])', `(?:$|${NO_LETTER})`);
  return `(?i)${before}${characters.map(characterPattern).join('')}${after}`;
}
