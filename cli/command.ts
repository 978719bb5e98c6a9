import { resolve } from 'node:path';
import { Command } from 'commander';
import type { MessageCode } from '../contract/catalogue.ts';
import { defaultDataDir } from '../contract/platform/system/paths.ts';
import type { WorkspaceConfig } from '../server/config.ts';
import { Settings } from '../server/settings/source.ts';
import { readWorkspaceSettings } from '../server/settings/workspace.ts';
import { deleteOrphanedScratch } from '../engine/runtime/leftovers.ts';
import { openWorkspace } from '../server/storage/open-workspace.ts';
import type { Workspace } from '../server/workspace.ts';

export interface CommonOptions {
  data?: string;
  config?: string;
  json?: boolean;
}

/** What a command has to say, for scripts and for people. */
export interface Outcome {
  json: unknown;
  text: string;
}

export const EXIT = { done: 0, failed: 1, usage: 2 } as const;

/** Wrong usage, or a decision that only the user can make. The message names the option that settles it. */
export class UsageError extends Error {
  readonly code: string;
  /** Printed beside `code` and `message` under `--json`. */
  readonly details: object;

  constructor(message: string, code: MessageCode | (string & {}) = 'usage', details: object = {}) {
    super(message);
    this.code = code;
    this.details = details;
  }
}

/** A command with the options that all of them take. */
export function defineCommand(name: string, description: string): Command {
  return new Command(name)
    .description(description)
    .option('--data <dir>', "the workspace's folder, created if missing (default: the desktop app's own)")
    .option('--config <file>', 'a file of settings (default: the one that PORTOLAN_CONFIG names)')
    .option('--json', 'print one JSON document');
}

/** For an option that may be given many times. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function splitAssignment(option: string, assignment: string): [name: string, value: string] {
  const at = assignment.indexOf('=');
  if (at < 1) throw new UsageError(`${option} takes NAME=VALUE, not "${assignment}".`);
  return [assignment.slice(0, at).trim(), assignment.slice(at + 1)];
}

export function wholeNumber(option: string, min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new UsageError(`${option} takes a whole number from ${min} to ${max}, not "${text}".`);
  };
}

export const settingsOf = ({ config }: CommonOptions): Settings => new Settings(process.env, config);

export function workspaceConfigOf(options: CommonOptions, settings = settingsOf(options)): WorkspaceConfig {
  if (options.data === '') throw new UsageError('--data needs a folder.');
  const { dataDir, ...stored } = readWorkspaceSettings(settings);
  return { ...stored, dataDir: resolve(options.data ?? dataDir ?? defaultDataDir()) };
}

export function print({ json }: CommonOptions, outcome: Outcome): void {
  process.stdout.write(`${json ? JSON.stringify(outcome.json) : outcome.text}\n`);
}

/** Windows sends the last two for Ctrl+Break and for a closed console. */
const ENDINGS = ['SIGINT', 'SIGTERM', ...(process.platform === 'win32' ? ['SIGBREAK', 'SIGHUP'] : [])];
/** One Ctrl+C can come twice: from the terminal, and from npm or the launcher, which pass it on. */
const ECHO_MS = 500;

/** Fires on the first Ctrl+C or termination, so that work can clean up. A second one ends the process. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  const interrupt = (): void => {
    controller.abort();
    setTimeout(() => ENDINGS.forEach((name) => process.off(name, interrupt)), ECHO_MS).unref();
  };
  for (const name of ENDINGS) process.on(name, interrupt);
  return controller.signal;
}

export async function runInWorkspace(
  options: CommonOptions,
  work: (workspace: Workspace, signal: AbortSignal) => Promise<Outcome>,
): Promise<void> {
  const workspace = await openWorkspace(workspaceConfigOf(options));
  try {
    // Someone who only uses commands has no server to do it.
    await deleteOrphanedScratch(workspace.tempDir, workspace.clock.now(), true);
    const signal = interruption();
    print(options, await workspace.store.mending(() => work(workspace, signal)));
  } finally {
    await workspace.close();
  }
}
