/** Plotly reads tags, entities and `%{…}` in labels. This keeps a name plain text. */
export function plain(text: string): string {
  return text.replace(/[&<>%$]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** Undoes `plain`, and puts the lines of a label on one. */
export function unescaped(text: string): string {
  return text.replaceAll('<br>', ' ').replace(/&#(\d+);|&lt;/g, (_, code = 60) => String.fromCharCode(Number(code)));
}

/** Cut to about `width` Latin letters, of which a Chinese character takes two. */
export function shortened(text: string, width: number): string {
  // It fits whatever its letters are, and parting them is slow.
  if (text.length * 2 <= width) return text;
  let kept = '';
  let used = 0;
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    used += segment >= '\u2e80' ? 2 : 1;
    if (used > width) return `${kept.trimEnd()}…`;
    kept += segment;
  }
  return text;
}

/** A hover label: a bold first line, and the rest. */
export function hoverText(title: string, ...lines: (string | false | undefined)[]): string {
  const shown = lines.filter((line) => typeof line === 'string');
  return [`<b>${plain(shortened(title, 80))}</b>`, ...shown.map(plain)].join('<br>');
}

/** The title of a hover label, as Plotly reads it. */
export const hoverTitle = (hover = ''): string => /^<b>(.*?)<\/b>/.exec(hover)?.[1] ?? '';
