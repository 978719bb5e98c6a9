import { permits } from '../../../contract/core/call.ts';
import type { Caller } from '../../http/index.ts';
import { EVERYTHING, openReader, type Entitlement, type Reader } from '../../../engine/query/index.ts';
import type { Workspace } from '../../workspace.ts';
import { runningLines } from '../../shop/purchases/index.ts';

/** What the caller may see at this moment. */
export async function entitlementOf({ db, clock }: Workspace, caller: Caller): Promise<Entitlement> {
  if (permits(caller.permissions, 'trade:records:all')) return EVERYTHING;
  return { all: false, held: (await runningLines(db, caller.userId, clock.now())).map(({ filter }) => filter) };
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
