import { useEffect } from 'react';
import { ROW_HEIGHT } from './sizes.ts';

/** Below the tallest element of every browser. Smaller grids keep the browser's own smooth scrolling. */
const SURELY_FITS = 8_000_000;

/**
 * Millions of rows are taller than an element can be, so the grid squeezes them into its scroll bar, and one turn of the
 * wheel would leap over several screens. This makes a turn move the rows as far as it does in any other list.
 */
export function useWheelByRows(frame: HTMLElement | null, rows: number): void {
  useEffect(() => {
    const height = rows * ROW_HEIGHT;
    if (!frame || height < SURELY_FITS) return undefined;
    // An element scrolls by whole pixels, and a touchpad's steps are smaller here.
    let owed = 0;
    const turn = (event: WheelEvent): void => {
      const { target, deltaX, deltaY, deltaMode, shiftKey, ctrlKey } = event;
      const viewport = target instanceof Element ? target.closest('.ag-grid-viewport') : null;
      if (!viewport || shiftKey || ctrlKey || viewport.scrollHeight >= height) return;
      event.preventDefault();
      const pixels = [1, ROW_HEIGHT, viewport.clientHeight][deltaMode] ?? 1;
      const wanted = viewport.scrollTop + owed + (deltaY * pixels * viewport.scrollHeight) / height;
      viewport.scrollTo({ top: wanted, left: viewport.scrollLeft + deltaX * pixels });
      owed = wanted > 0 && wanted < viewport.scrollHeight - viewport.clientHeight ? wanted - viewport.scrollTop : 0;
    };
    frame.addEventListener('wheel', turn, { passive: false });
    return () => frame.removeEventListener('wheel', turn);
  }, [frame, rows]);
}
