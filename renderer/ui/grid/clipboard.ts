export type Cell = string | number | null | undefined;

function cellText(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  // Pasted into a spreadsheet, these signs would start a formula, and a tab or a line break a new cell.
  const text = cell.replace(/[\t\r\n]+/g, ' ').replace(/^(?=\s*[=+\-@])/, "'");
  return text.startsWith('"') ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Rows as a spreadsheet pastes them. */
export function toClipboardText(rows: Cell[][]): string {
  return rows.map((row) => row.map(cellText).join('\t')).join('\n');
}

export function isCopyKey(event: Event | null | undefined): boolean {
  return event instanceof KeyboardEvent && (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === 'c';
}

export function isEnterKey(event: Event | null | undefined): boolean {
  return event instanceof KeyboardEvent && event.key === 'Enter';
}
