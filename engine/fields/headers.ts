/** Finds whole words in a `foldedHeader`, and Chinese ones anywhere. */
export const headerWords = (latin: string, han: string): RegExp => new RegExp(`\\b(${latin})\\b|${han}`);

/** In lower case, with spaces between its words and no accents. */
export const foldedHeader = (header: string): string =>
  header
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^\p{L}%]+/gu, ' ');
