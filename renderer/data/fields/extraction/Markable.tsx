import { Fragment, useId, useState, type KeyboardEvent, type MouseEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { piecesOf } from '../../../../contract/data/fields/extraction.ts';
import type { Extraction } from './use-extraction.ts';

/** The part of an element's text that is selected, even if the selection reaches beyond it. */
function selectedIn(element: HTMLElement): { from: number; to: number } | undefined {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return undefined;
  const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
  const lengthUpTo = (node: Node, offset: number): number => {
    const range = new Range();
    range.selectNodeContents(element);
    if (range.comparePoint(node, offset) <= 0) range.setEnd(node, offset);
    return range.toString().length;
  };
  const [from, to] = [lengthUpTo(startContainer, startOffset), lengthUpTo(endContainer, endOffset)];
  return from < to ? { from, to } : undefined;
}

/** A description in which a part is marked: by a click on it, by selecting it, or with the arrow keys and Enter. */
export function Markable({ text, extraction: { examples, mark } }: { text: string; extraction: Extraction }) {
  const { t } = useTranslation();
  const id = useId();
  const pieces = piecesOf(text);
  const [{ anchor, head }, setCursor] = useState({ anchor: 0, head: 0 });
  const [first, last] = [Math.min(anchor, head), Math.max(anchor, head)];
  const marked = examples.find((example) => example.text === text);

  function onKeyDown(event: KeyboardEvent): void {
    const next = { ArrowLeft: head - 1, ArrowRight: head + 1, Home: 0, End: pieces.length - 1 }[event.key];
    const [start, end] = [pieces[first], pieces[last]];
    if (event.altKey || event.metaKey) return;
    if (next !== undefined && pieces[next]) setCursor({ anchor: event.shiftKey ? anchor : next, head: next });
    else if ((event.key === 'Enter' || event.key === ' ') && start && end) mark({ text, from: start.from, to: end.to });
    else return;
    event.preventDefault();
  }

  function onMouseDown({ button, currentTarget, target }: MouseEvent<HTMLElement>): void {
    const clicked = pieces.find((_, place) => target instanceof Element && target.id === `${id}-${place}`);
    const finish = (): void => {
      const span = selectedIn(currentTarget) ?? clicked;
      getSelection()?.removeAllRanges();
      if (span) mark({ text, ...span });
    };
    // A drag may end outside the text.
    if (button === 0) addEventListener('mouseup', finish, { once: true });
  }

  /** A stretch of the text, with what is marked of it. */
  const shown = (from: number, to: number) => {
    const [start, end] = [Math.max(from, marked?.from ?? to), Math.min(to, marked?.to ?? from)];
    if (start >= end) return text.slice(from, to);
    return (
      <>
        {text.slice(from, start)}
        <mark>{text.slice(start, end)}</mark>
        {text.slice(end, to)}
      </>
    );
  };

  return (
    <div
      className="markable"
      role="listbox"
      tabIndex={0}
      aria-label={t('fields.extract.markIn', { text })}
      aria-orientation="horizontal"
      aria-multiselectable
      aria-activedescendant={`${id}-${head}`}
      onKeyDown={onKeyDown}
      onMouseDown={onMouseDown}
    >
      {pieces.map(({ from, to }, place) => (
        <Fragment key={from}>
          <span aria-hidden>{shown(pieces[place - 1]?.to ?? 0, from)}</span>
          <span id={`${id}-${place}`} role="option" aria-selected={place >= first && place <= last}>
            {shown(from, to)}
          </span>
        </Fragment>
      ))}
      <span aria-hidden>{shown(pieces.at(-1)?.to ?? 0, text.length)}</span>
    </div>
  );
}
