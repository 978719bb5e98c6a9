import type { IconName } from '@blueprintjs/core';
import { LinkButton } from './LinkButton.tsx';

const MOST_SHOWN = 99;

/** An icon in the top bar, with a number on it. The label says the number too. */
export function CountLink({ to, icon, label, count }: { to: string; icon: IconName; label: string; count: number }) {
  return (
    <span className="count-link">
      <LinkButton to={to} variant="minimal" icon={icon} title={label} aria-label={label} />
      {count > 0 && <b aria-hidden>{count > MOST_SHOWN ? `${MOST_SHOWN}+` : count}</b>}
    </span>
  );
}
