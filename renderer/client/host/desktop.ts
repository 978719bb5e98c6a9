import { errorOf } from '../../../contract/client.ts';
import {
  commands,
  type Bridge,
  type CommandInput,
  type CommandName,
  type CommandOutput,
  type DesktopEvent,
  type DesktopEventOf,
  type DesktopState,
} from '../../../contract/desktop/index.ts';
import { createEmitter } from './emitter.ts';
import type { Host, Unsubscribe } from './host.ts';

/** What only the desktop app offers. */
export interface Desktop {
  state: () => DesktopState;
  onState: (listener: () => void) => Unsubscribe;
  run: <Name extends CommandName>(name: Name, input: CommandInput<Name>) => Promise<CommandOutput<Name>>;
  importElsewhere: Bridge['importElsewhere'];
  on: <Type extends DesktopEvent['type']>(type: Type, listener: (event: DesktopEventOf<Type>) => void) => Unsubscribe;
}

/** These may arrive before the page has drawn the part that acts on them, and then wait for it. */
const KEPT_UNTIL_HEARD = new Set<DesktopEvent['type']>(['navigate', 'files', 'notice', 'panel', 'linkedFilter']);

export function createDesktop(bridge: Bridge): Desktop {
  let state = bridge.initialState;
  const listeners = new Set<{ type: DesktopEvent['type']; hear: (event: DesktopEvent) => void }>();
  let unheard: DesktopEvent[] = [];

  bridge.listen((event) => {
    if (event.type === 'state') state = { ...state, ...event.change };
    const hearers = [...listeners].filter(({ type }) => type === event.type);
    if (hearers.length === 0 && KEPT_UNTIL_HEARD.has(event.type)) unheard.push(event);
    for (const { hear } of hearers) hear(event);
  });

  const on: Desktop['on'] = (type, listener) => {
    const entry = { type, hear: listener as (event: DesktopEvent) => void };
    listeners.add(entry);
    const waiting = unheard.filter((event) => event.type === type);
    unheard = unheard.filter((event) => event.type !== type);
    waiting.forEach(entry.hear);
    return () => listeners.delete(entry);
  };

  return {
    state: () => state,
    onState: (listener) => on('state', listener),
    on,
    importElsewhere: (files) => bridge.importElsewhere(files),
    async run<Name extends CommandName>(name: Name, input: CommandInput<Name>) {
      const result = await bridge.command(name, input);
      if (!result.ok) throw errorOf(result.error);
      return commands[name].output.parse(result.output) as CommandOutput<Name>;
    },
  };
}

export function createDesktopHost({ state, run, on }: Desktop): Host {
  // Kept here too, so that a change holds in this window before the main process has echoed it.
  let preferences = state().preferences;
  const changes = createEmitter<typeof preferences>();
  const apply = (next: typeof preferences): void => {
    if (next.locale === preferences.locale && next.theme === preferences.theme) return;
    preferences = next;
    changes.emit(next);
  };
  on('state', ({ change }) => {
    if (change.preferences) apply(change.preferences);
  });

  return {
    kind: 'desktop',
    preferences: () => preferences,
    setPreferences(change) {
      apply({ ...preferences, ...change });
      void run('setPreferences', change);
    },
    onPreferences: changes.subscribe,
    onChange: (listener) => on('changed', ({ topic }) => listener(topic)),
    async saveExport(request, fileName) {
      await run('saveExport', { request, fileName });
    },
    saveExports: (exports) => run('saveExports', { exports }),
    async saveFile(url, fileName) {
      await run('saveFile', { url, fileName });
    },
    async savePdf(fileName) {
      await run('savePdf', { fileName });
    },
    copyPicture: async (png) => run('copyPicture', { png: await png }),
    copyTable: async (table) => run('copyTable', await table),
    copyText: (text) => run('copyText', { text }),
    openWindow: (path) => void run('openWindow', { path }),
  };
}
