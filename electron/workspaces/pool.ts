import { EventEmitter } from 'node:events';
import type { DesktopEvent, Workspace } from '../../contract/desktop/index.ts';
import { keychain } from '../client/keychain.ts';
import { OpenWorkspace } from './open-workspace.ts';
import { SignIn } from './sign-in.ts';

const KEYCHAIN_WAIT_MS = 3000;

export interface Lease {
  open: OpenWorkspace;
  release: () => void;
}

/** Keeps each workspace open for as long as a window or a download holds it. */
export class WorkspacePool extends EventEmitter<{
  event: [workspaceId: string, event: DesktopEvent];
  listening: [workspaceId: string];
}> {
  readonly #held = new Map<string, { open: OpenWorkspace; holders: number }>();
  readonly #signIns = new Map<string, SignIn>();
  readonly #closing = new Set<Promise<void>>();

  find(id: string): OpenWorkspace | undefined {
    return this.#held.get(id)?.open;
  }

  hold(workspace: Workspace): Lease {
    const entry = this.#held.get(workspace.id) ?? { open: this.#open(workspace), holders: 0 };
    this.#held.set(workspace.id, entry);
    entry.holders += 1;
    return {
      open: entry.open,
      release: () => {
        entry.holders -= 1;
        if (entry.holders === 0 && this.#held.get(workspace.id) === entry) this.#close(workspace.id);
      },
    };
  }

  async forgetSignIn(workspace: Workspace): Promise<void> {
    this.#signIns.delete(workspace.id);
    if (workspace.kind === 'platform') await keychain.remove(workspace);
  }

  async closeAll(): Promise<void> {
    for (const id of [...this.#held.keys()]) this.#close(id);
    // A locked keychain may wait for its password for ever.
    const patience = new Promise((resolve) => setTimeout(resolve, KEYCHAIN_WAIT_MS));
    await Promise.all([...this.#closing, Promise.race([keychain.settled(), patience])]);
  }

  #open(workspace: Workspace): OpenWorkspace {
    const { id, kind } = workspace;
    if (kind === 'platform' && !this.#signIns.has(id)) this.#signIns.set(id, new SignIn(workspace));
    return new OpenWorkspace(
      workspace,
      this.#signIns.get(id),
      (event) => this.emit('event', id, event),
      () => this.emit('listening', id),
    );
  }

  #close(id: string): void {
    const closing = this.find(id)?.close();
    this.#held.delete(id);
    if (!closing) return;
    this.#closing.add(closing);
    void closing.finally(() => this.#closing.delete(closing));
  }
}
