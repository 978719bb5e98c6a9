/** Choices among a few, lists and text boxes keep their own arrow keys, and so their own tab stops. */
const CONTROLS = ':is(button, a[href]):not(:disabled, [role=radio], [hidden])';

const KEYS = {
  across: { ArrowLeft: -1, ArrowRight: 1 } as Record<string, number>,
  down: { ArrowUp: -1, ArrowDown: 1 } as Record<string, number>,
};

/** Gives a ref that makes a group of buttons and links one tab stop, within which the arrows move. */
const rovingFocus = (way: keyof typeof KEYS) => (group: HTMLElement | null) => {
  if (!group) return undefined;
  const controls = (): HTMLElement[] => [...group.querySelectorAll<HTMLElement>(CONTROLS)];
  let last: Element | null = null;
  const settle = (): void => {
    const all = controls();
    const stop = all.find((one) => one === last) ?? all.find((one) => one.ariaCurrent) ?? all[0];
    for (const one of all) one.tabIndex = one === stop ? 0 : -1;
  };
  const onFocus = ({ target }: FocusEvent): void => {
    if ((target as Element).matches(CONTROLS)) last = target as Element;
    settle();
  };
  const onKey = (event: KeyboardEvent): void => {
    const all = controls();
    const place = all.findIndex((one) => one === event.target);
    const step = KEYS[way][event.key];
    const next = step ? (place + step) % all.length : { Home: 0, End: -1 }[event.key];
    if (place < 0 || next === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    all.at(next)?.focus();
  };
  const changes = new MutationObserver(settle);
  changes.observe(group, { childList: true, subtree: true, attributeFilter: ['disabled', 'hidden', 'aria-current'] });
  group.addEventListener('focusin', onFocus);
  group.addEventListener('keydown', onKey);
  settle();
  return () => {
    changes.disconnect();
    group.removeEventListener('focusin', onFocus);
    group.removeEventListener('keydown', onKey);
  };
};

export const roveAcross = rovingFocus('across');
export const roveDown = rovingFocus('down');
