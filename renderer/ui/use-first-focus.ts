import { Classes } from '@blueprintjs/core';
import { useEffect, useRef, type RefObject } from 'react';

/** `autoFocus` for the field of a panel that may open while another dialog holds the focus. */
export function useFirstFocus(): RefObject<HTMLInputElement | null> {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const focus = (): void => field.current?.focus();
    // The other dialog takes the focus back until this render's effects have all run.
    queueMicrotask(focus);

    // A dialog that is fading out hands the focus to the page, and ours then fetches it only as far as its frame.
    const overlay = field.current?.closest<HTMLElement>(`.${Classes.OVERLAY}`);
    const passOn = ({ target, relatedTarget }: FocusEvent): void => {
      const isFromOutside = !(relatedTarget instanceof Node && overlay?.contains(relatedTarget));
      if (isFromOutside && target instanceof Element && target.matches(`.${Classes.OVERLAY_START_FOCUS_TRAP}`)) focus();
    };
    overlay?.addEventListener('focusin', passOn);
    return () => overlay?.removeEventListener('focusin', passOn);
  }, []);
  return field;
}
