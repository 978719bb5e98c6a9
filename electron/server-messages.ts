import type { ExportFormat } from '../contract/analysis/exports/index.ts';
import type { Message } from '../contract/core/messages.ts';

/** Done by a process of its own, beside the one that serves the workspace. */
export type Maintenance =
  { type: 'check'; dataDir: string } | { type: 'backUp' | 'restore'; dataDir: string; file: string };

/** Also run by a process of its own. With a `target`, the rows go into that file. */
export interface StatementOrder {
  type: 'statement';
  dataDir: string;
  userId: number;
  text: string;
  target?: { format: ExportFormat; path: string };
}

export type StatementReport<Output = unknown> =
  { type: 'answered'; output: Output } | { type: 'failed'; reason: Message };

/** From the main process to a workspace's server process. */
export type ServerOrder =
  | { type: 'start'; dataDir: string; sample: boolean }
  | { type: 'token' }
  | { type: 'stop' }
  | { type: 'cancel' }
  | Maintenance
  | StatementOrder;

export type MaintenanceReport = { type: 'done'; checked: number } | { type: 'failed'; reason: Message };

export type ServerReport =
  | { type: 'progress'; progress: number }
  /** Answers `start` and `token`. The sample also has a token for when nobody is signed in. */
  | { type: 'ready'; origin: string; token: string; visitorToken?: string }
  | { type: 'failed'; reason: Message };
