import type { Message } from '../contract/core/messages.ts';

/** Done by a process of its own, beside the one that serves the workspace. */
export type Maintenance =
  { type: 'check'; dataDir: string } | { type: 'backUp' | 'restore'; dataDir: string; file: string };

/** From the main process to a workspace's server process. */
export type ServerOrder =
  { type: 'start'; dataDir: string; sample: boolean } | { type: 'token' } | { type: 'stop' } | Maintenance;

export type MaintenanceReport = { type: 'done'; checked: number } | { type: 'failed'; reason: Message };

export type ServerReport =
  | { type: 'progress'; progress: number }
  /** Answers `start` and `token`. The sample also has a token for when nobody is signed in. */
  | { type: 'ready'; origin: string; token: string; visitorToken?: string }
  | { type: 'failed'; reason: Message };
