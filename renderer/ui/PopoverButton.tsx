import { PopoverNext, PopupKind } from '@blueprintjs/core';
import { useState, type ReactElement } from 'react';

interface PopoverButtonProps {
  /** Mounted anew at each opening. */
  content: (close: () => void) => ReactElement;
  placement?: 'bottom-start' | 'bottom-end';
  /** The button. */
  children: ReactElement;
}

/** A button that opens a small form. */
export function PopoverButton({ content, placement = 'bottom-start', children }: PopoverButtonProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <PopoverNext
      isOpen={isOpen}
      onInteraction={(next) => setOpen(next)}
      content={content(() => setOpen(false))}
      placement={placement}
      popupKind={PopupKind.DIALOG}
      arrow={false}
      animation="minimal"
      transitionDuration={0}
      autoFocus
      shouldReturnFocusOnClose
    >
      {children}
    </PopoverNext>
  );
}
