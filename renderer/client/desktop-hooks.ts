import { useCallback, useEffect, useEffectEvent, useState, useSyncExternalStore } from 'react';
import type {
  CommandInput,
  CommandName,
  DesktopEvent,
  DesktopEventOf,
  DesktopState,
  Panel,
} from '../../contract/desktop/index.ts';
import { toastFailure } from './toast.ts';
import { createEmitter } from './host/emitter.ts';
import { desktop, type Desktop } from './host/index.ts';

/** For components that are drawn only in the desktop app. */
export function requireDesktop(): Desktop {
  if (!desktop) throw new Error('This part needs the desktop app');
  return desktop;
}

export function useDesktopState<Key extends keyof DesktopState>(key: Key): DesktopState[Key] {
  const { onState, state } = requireDesktop();
  return useSyncExternalStore(onState, () => state()[key]);
}

export function useDesktopEvent<Type extends DesktopEvent['type']>(
  type: Type,
  listener: (event: DesktopEventOf<Type>) => void,
): void {
  const hear = useEffectEvent(listener);
  useEffect(() => requireDesktop().on(type, (event) => hear(event)), [type]);
}

/** Gives the main process a command. A failure becomes a toast. */
export function order<Name extends CommandName>(name: Name, input: CommandInput<Name>): void {
  requireDesktop().run(name, input).catch(toastFailure);
}

interface Command<Name extends CommandName> {
  /** True once it has been done. */
  run: (input: CommandInput<Name>) => Promise<boolean>;
  isRunning: boolean;
  error: unknown;
}

/** A command with its state, for a form that shows the failure in place. */
export function useCommand<Name extends CommandName>(name: Name): Command<Name> {
  const [state, setState] = useState<{ isRunning: boolean; error: unknown }>({ isRunning: false, error: undefined });
  const run = async (input: CommandInput<Name>): Promise<boolean> => {
    setState({ isRunning: true, error: undefined });
    const error = await requireDesktop()
      .run(name, input)
      .then(
        () => undefined,
        (failure: unknown) => failure,
      );
    setState({ isRunning: false, error });
    return error === undefined;
  };
  return { run, ...state };
}

let shownPanel: Panel | null = null;
let focusedBeforePanels: Element | null = null;
const panelChanges = createEmitter<null>();

/** One panel is open at a time. */
export function showPanel(panel: Panel | null): void {
  if (panel && !shownPanel) focusedBeforePanels = document.activeElement;
  shownPanel = panel;
  panelChanges.emit(null);
}

/** In place of each dialog's own return of the focus, which would take it from the panel that replaced the dialog. */
function returnFocus(): void {
  if (!shownPanel && focusedBeforePanels instanceof HTMLElement) focusedBeforePanels.focus();
}

interface PanelProps {
  isOpen: boolean;
  onClose: () => void;
  onClosed: () => void;
  shouldReturnFocusOnClose: false;
}

export function usePanel(panel: Panel): PanelProps {
  return {
    onClosed: returnFocus,
    shouldReturnFocusOnClose: false,
    isOpen: useSyncExternalStore(panelChanges.subscribe, () => shownPanel === panel),
    onClose: useCallback(() => {
      if (shownPanel === panel) showPanel(null);
    }, [panel]),
  };
}
