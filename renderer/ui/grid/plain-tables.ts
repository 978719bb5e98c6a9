import { MISSING } from '../../client/format.ts';
import { isSelectAllKey, toClipboardHtml, toClipboardText, type Cell } from './clipboard.ts';

const SHOWN_FIGURE = /^([+-]?[\d,]+(?:\.\d+)?)(%?)$/;

function tableAround(node: Node | null | undefined): HTMLTableElement | null {
  const element = node instanceof Element ? node : node?.parentElement;
  return (
    element?.closest<HTMLTableElement>('table.plain-table') ??
    element?.closest('.plain-table-scroll')?.querySelector('table') ??
    null
  );
}

/** A cell that rounds its figure has all of it in `data-figure`. Remarks in small print are left out. */
function contentOf(cell: HTMLTableCellElement): Cell {
  const exact = cell.dataset.figure ?? cell.querySelector<HTMLElement>('[data-figure]')?.dataset.figure;
  if (exact !== undefined) return Number(exact);
  const bare = cell.cloneNode(true) as Element;
  for (const remark of bare.querySelectorAll('small, svg, select')) remark.remove();
  const text = bare.textContent.trim();
  const [, digits, percent] = (cell.matches('td.number') && SHOWN_FIGURE.exec(text)) || [];
  if (digits) return Number(digits.replaceAll(',', '') + (percent ? 'e-2' : ''));
  return text === MISSING ? null : text;
}

const contentsOf = (cells: HTMLTableCellElement[]): Cell[] =>
  cells.flatMap((cell) => [contentOf(cell), ...Array<null>(cell.colSpan - 1).fill(null)]);

/** The rows that a selection touches, under their header. Within one cell, it is plain text, and the browser's to copy. */
function selectedCells(range: Range): Cell[][] | undefined {
  const table = tableAround(range.commonAncestorContainer);
  const touched = [...(table?.rows ?? [])].filter((row) => range.intersectsNode(row));
  const [first] = touched;
  if (!table || !first) return undefined;
  if (touched.length > 1)
    return [...new Set([...(table.tHead?.rows ?? []), ...touched])].map((row) => contentsOf([...row.cells]));
  const cells = [...first.cells].filter((cell) => range.intersectsNode(cell));
  return cells.length > 1 ? [contentsOf(cells)] : undefined;
}

const isTyping = (): boolean =>
  document.activeElement?.matches('textarea, input:not([type=checkbox]), [contenteditable]') ?? false;

/** Makes every plain table of the page select whole with Ctrl+A, and copy as the grids do. */
export function copyPlainTables(): void {
  document.addEventListener('keydown', (event) => {
    if (!isSelectAllKey(event) || isTyping()) return;
    const { activeElement } = document;
    // A click on a cell leaves the focus on the page around it.
    const clicked = tableAround(getSelection()?.anchorNode);
    const table = tableAround(activeElement) ?? (activeElement?.contains(clicked) ? clicked : null);
    if (!table) return;
    event.preventDefault();
    getSelection()?.selectAllChildren(table);
  });
  document.addEventListener('copy', (event) => {
    const selection = getSelection();
    const rows = selection?.rangeCount && !isTyping() ? selectedCells(selection.getRangeAt(0)) : undefined;
    if (!rows) return;
    event.preventDefault();
    event.clipboardData?.setData('text/plain', toClipboardText(rows));
    event.clipboardData?.setData('text/html', toClipboardHtml(rows));
  });
}
