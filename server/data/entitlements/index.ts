import { permits } from '../../../contract/core/call.ts';
import type { Caller } from '../../http/index.ts';
import { EVERYTHING, openReader, type Entitlement, type Reader } from '../../../engine/query/index.ts';
import type { Workspace } from '../../workspace.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import type { Db } from '../../db/index.ts';

/** What the caller may see at this moment. */
export async function entitlementOf({ db, clock, needs }: Workspace, caller: Caller): Promise<Entitlement> {
  if (permits(caller.permissions, 'trade:records:all')) return EVERYTHING;
  return { all: false, held: (await needs.runningLines(db, caller.userId, clock.now())).map(({ filter }) => filter) };
}

export async function readerFor(
  workspace: Workspace,
  { caller, signal }: { caller: Caller; signal: AbortSignal },
): Promise<Reader> {
  return openReader(
    workspace.viewEngine,
    await workspace.store.snapshot(),
    await entitlementOf(workspace, caller),
    signal,
  );
}

declare module '../../workspace.ts' {
  interface Needs {
    /** What a user has bought, or has on trial, at this time. */
    runningLines(db: Db, userId: number, now: number): Promise<{ filter: Filter; trial: number }[]>;
    /** How many records a trial may list. */
    trialRecords(db: Db): Promise<number>;
  }
}
