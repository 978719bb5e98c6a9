/** Keeps text from a file from acting on the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}

export function warn(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** One line that rewrites itself, shown only on a terminal. Call it with 1 to clear it. */
export function showProgress(progress: number, stage = ''): void {
  if (!process.stderr.isTTY) return;
  process.stderr.write(`\r\x1b[K${progress < 1 ? `${Math.floor(progress * 100)}% ${printable(stage)}` : ''}`);
}

export function formatNumber(value: number | null, decimals = 0): string {
  if (value === null) return '–';
  return value.toLocaleString('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

export const formatRecords = (count: number): string => `${formatNumber(count)} ${count === 1 ? 'record' : 'records'}`;

const DOUBLE_WIDTH =
  /[\p{Script=Han}\p{Script=Hangul}\p{Script=Hiragana}\p{Script=Katakana}\u3000-\u303f\uff01-\uff60]/gu;
const widthOf = (text: string): number => text.replace(DOUBLE_WIDTH, '..').length;

/** Columns from `firstNumberColumn` on are aligned right. */
export function formatTable(header: string[], rows: string[][], firstNumberColumn = header.length): string {
  const lines = [header, ...rows].map((cells) => cells.map(printable));
  const widths = header.map((_, index) =>
    lines.reduce((most, cells) => Math.max(most, widthOf(cells[index] ?? '')), 0),
  );
  const align = (cell: string, index: number): string => {
    const padding = ' '.repeat((widths[index] ?? 0) - widthOf(cell));
    return index >= firstNumberColumn ? padding + cell : cell + padding;
  };
  return lines.map((cells) => cells.map(align).join('  ').trimEnd()).join('\n');
}
