import type { Message } from '../contract/core/messages.ts';

/** From the main process to a workspace's server process. */
export type ServerOrder = { type: 'start'; dataDir: string; sample: boolean } | { type: 'token' } | { type: 'stop' };

export type ServerReport =
  | { type: 'progress'; progress: number }
  /** Answers `start` and `token`. The sample also has a token for when nobody is signed in. */
  | { type: 'ready'; origin: string; token: string; visitorToken?: string }
  | { type: 'failed'; reason: Message };
