import { isDeepStrictEqual } from 'node:util';
import { AppError } from '../../contract/catalogue.ts';
import type { SavedWindow, Settings } from '../settings.ts';
import type { WorkspaceRegistry } from '../workspaces/registry.ts';
import type { Windows } from './windows.ts';

const SAVE_MS = 300;

/** Arrangements of windows: those saved by name, and the present one, which is saved as it changes. */
export class Layouts {
  readonly #settings: Settings;
  readonly #registry: WorkspaceRegistry;
  readonly #windows: Windows;
  #timer: NodeJS.Timeout | undefined;
  #isFrozen = false;

  constructor(settings: Settings, registry: WorkspaceRegistry, windows: Windows) {
    this.#settings = settings;
    this.#registry = registry;
    this.#windows = windows;
    windows.on('changed', () => (this.#timer ??= setTimeout(() => this.#remember(), SAVE_MS)));
    windows.on('opened', ({ native }) => {
      native.on('close', () => this.#remember()).on('session-end', () => this.freeze());
    });
  }

  /** Opens the windows of the last run. */
  restore(): void {
    this.#openAll(this.#settings.get('windows'));
  }

  /** Remembers the windows as they are now, and not their closing one by one as the app quits. */
  freeze(): void {
    this.#remember();
    this.#isFrozen = true;
  }

  save(name: string): void {
    const layouts = [...this.#allBut(name), { name, windows: this.#present() }];
    this.#settings.set(
      'layouts',
      layouts.sort((a, b) => a.name.localeCompare(b.name)),
    );
  }

  /** Replaces the open windows. */
  open(name: string): void {
    const before = this.#windows.all;
    this.#openAll(this.#settings.get('layouts').find((layout) => layout.name === name)?.windows ?? []);
    if (this.#windows.all.length === before.length) throw new AppError('workspaceUnknown');
    for (const { native } of before) native.close();
  }

  delete(name: string): void {
    this.#settings.set('layouts', this.#allBut(name));
  }

  #allBut(name: string): { name: string; windows: SavedWindow[] }[] {
    return this.#settings.get('layouts').filter((layout) => layout.name !== name);
  }

  #present(): SavedWindow[] {
    return this.#windows.all.flatMap((window) => window.saved());
  }

  #openAll(saved: SavedWindow[]): void {
    for (const { workspaceId, ...placement } of saved) {
      const workspace = this.#registry.find(workspaceId);
      if (workspace) this.#windows.open(workspace, placement);
    }
  }

  #remember(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const present = this.#present();
    // Closing the last window is quitting, and it comes back.
    if (this.#isFrozen || present.length === 0) return;
    if (!isDeepStrictEqual(present, this.#settings.get('windows'))) this.#settings.set('windows', present);
  }
}
