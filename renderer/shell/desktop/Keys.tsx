import { keysOf, type Action } from '../../../contract/desktop/index.ts';
import { useDesktopState } from '../../client/desktop-hooks.ts';

const SYMBOLS: Record<string, string | undefined> = { CmdOrCtrl: 'Ctrl', Left: '←', Right: '→' };
const MAC_SYMBOLS: typeof SYMBOLS = { ...SYMBOLS, CmdOrCtrl: '⌘', Cmd: '⌘', Ctrl: '⌃', Shift: '⇧', Alt: '⌥' };

/** An action's shortcut, as this system writes it. */
export function Keys({ action }: { action: Action }) {
  const os = useDesktopState('os');
  const symbols = os === 'darwin' ? MAC_SYMBOLS : SYMBOLS;
  return (
    <span className="keys">
      {keysOf(action, os)
        ?.split('+')
        .map((key) => (
          <kbd key={key}>{symbols[key] ?? key}</kbd>
        ))}
    </span>
  );
}
