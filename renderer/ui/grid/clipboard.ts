export type Cell = string | number | null | undefined;

/** Pasted into a spreadsheet, these signs would start a formula, and a tab or a line break a new cell. */
const asText = (cell: string): string => cell.replace(/[\t\r\n]+/g, ' ').replace(/^(?=\s*[=+\-@])/, "'");

function cellText(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = asText(cell);
  return text.startsWith('"') ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Tells Excel and LibreOffice that a cell is text, so that a code keeps its leading zero. */
const TEXT_CELL = String.raw`<td style="mso-number-format:'\@'" sdnum="1033;0;@">`;

function cellHtml(cell: Cell): string {
  if (typeof cell !== 'string') return `<td align="right">${cell ?? ''}</td>`;
  return `${TEXT_CELL}${asText(cell).replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</td>`;
}

/** Rows as a spreadsheet pastes them. */
export function toClipboardText(rows: Cell[][]): string {
  return rows.map((row) => row.map(cellText).join('\t')).join('\n');
}

export function toClipboardHtml(rows: Cell[][]): string {
  return `<meta charset="utf-8"><table>${rows.map((row) => `<tr>${row.map(cellHtml).join('')}</tr>`).join('')}</table>`;
}

const isShortcut = (event: Event | null | undefined, key: string): boolean =>
  event instanceof KeyboardEvent &&
  (event.ctrlKey || event.metaKey) &&
  !event.shiftKey &&
  !event.altKey &&
  event.key.toLowerCase() === key;

export const isCopyKey = (event: Event | null | undefined): boolean => isShortcut(event, 'c');
export const isSelectAllKey = (event: Event | null | undefined): boolean => isShortcut(event, 'a');

export function isEnterKey(event: Event | null | undefined): boolean {
  return event instanceof KeyboardEvent && event.key === 'Enter';
}
