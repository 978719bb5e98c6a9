import { Button, Menu, PopoverNext, type ButtonProps } from '@blueprintjs/core';
import type { KeyboardEvent, ReactNode } from 'react';

/** Up and down move through a menu's items, as in a native menu. */
export function moveMenuFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>('[role=menuitem]:not([aria-disabled=true])')];
  const index = items.findIndex((item) => item === document.activeElement);
  items.at((index + step) % items.length)?.focus();
}

export function focusFirstItem(popover: HTMLElement): void {
  popover.querySelector<HTMLElement>('[role=menuitem]')?.focus();
}

interface MenuButtonProps extends Pick<ButtonProps, 'icon' | 'text' | 'size' | 'variant' | 'disabled'> {
  /** Names a button that has no text, or says what its text is. */
  label?: string;
  children: ReactNode;
}

export function MenuButton({ label, children, variant = 'minimal', ...button }: MenuButtonProps) {
  return (
    <PopoverNext
      content={<Menu onKeyDown={moveMenuFocus}>{children}</Menu>}
      placement="bottom-end"
      arrow={false}
      animation="minimal"
      disabled={button.disabled}
      shouldReturnFocusOnClose
      onOpened={focusFirstItem}
    >
      <Button
        variant={variant}
        aria-label={label && typeof button.text === 'string' ? `${label}: ${button.text}` : label}
        title={label}
        endIcon={button.text ? 'caret-down' : null}
        {...button}
      />
    </PopoverNext>
  );
}
