import type { Agent } from 'node:http';
import type { AppError } from '../../contract/catalogue.ts';

export interface Access {
  origin: string;
  token: string | null;
  agent?: Agent;
}

/** A workspace's server, in a process of ours or on a platform, and the token for it. */
export interface Backend {
  /** Waits for a server that is starting. */
  access(): Promise<Access>;
  /** The server refused this token. True if there is a fresh one to try. */
  refused(token: string): Promise<boolean>;
  signedIn(token: string, minutes: number): void;
  signedOut(): void;
  /** The server answered. */
  reached(): void;
  /** The server did not answer. Gives the error to show. */
  lost(cause: unknown): AppError;
  /** The user asks to try again. */
  retry(): void;
  close(): Promise<void>;
}
