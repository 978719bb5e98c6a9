/** In Latin letters, of which a Chinese character takes two. */
export const widthOf = (text: string): number =>
  text.replace(/[\p{Script=Han}\u3000-\u303f\uff01-\uff60]/gu, '..').length;

/** A word with the marks that cling to it. Chinese may break after any character. */
const UNBROKEN = /[(（]?(?:\p{Script=Han}|[^\s\p{Script=Han}，。：、（）]+)[，。：、）]*\s*|\S\s*/gu;

/** A row for each line, since a cell that wraps grows by the reader's fonts and would stretch the charts beside it. */
export function linesOf(sentence: string, width: number): string[] {
  const lines: string[] = [];
  let line = '';
  for (const word of sentence.match(UNBROKEN) ?? []) {
    if (line && widthOf(line + word) > width) {
      lines.push(line.trimEnd());
      line = '';
    }
    line += word;
  }
  return [...lines, line];
}
