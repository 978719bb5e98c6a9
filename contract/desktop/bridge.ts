import type { Message } from '../core/messages.ts';
import type { DesktopEvent } from './events.ts';
import type { DesktopState } from './state.ts';

// The preload imports this file, so it holds no schema: zod would be loaded twice in every window.

export const CHANNELS = {
  state: 'portolan:state',
  command: 'portolan:command',
  event: 'portolan:event',
  dropped: 'portolan:dropped',
} as const;
export const BRIDGE_NAME = 'portolan';

/** An error loses its fields on the way between processes, so a failure travels as a value. */
export type CommandResult = { ok: true; output: unknown } | { ok: false; error: Message };

/** All that a page can reach of the main process. */
export interface Bridge {
  initialState: DesktopState;
  command(name: string, input: unknown): Promise<CommandResult>;
  /** Hands dropped files to the main process, which finds them a workspace. The page never learns their paths. */
  importElsewhere(files: File[]): void;
  /** Takes the one listener, which first hears whatever was sent while the page loaded. */
  listen(listener: (event: DesktopEvent) => void): void;
}
