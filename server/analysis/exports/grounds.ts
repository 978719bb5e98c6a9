import { hash } from 'node:crypto';
import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import type { Caller } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { entitlementOf } from '../../data/entitlements/index.ts';

/** A finished export notes the lines that it read, or null for all records. */
const groundsSchema = z.object({ readFrom: z.array(z.string()).nullable().default(null) });

const keyOf = (line: Filter): string => hash('sha256', JSON.stringify(line), 'base64url').slice(0, 16);

export const groundsOf = (lines: Filter[] | undefined): z.infer<typeof groundsSchema> => ({
  readFrom: lines?.map(keyOf) ?? null,
});

/** A file is handed out only for as long as the caller holds all that it was made from. */
export async function refuseNoLongerHeld(workspace: Workspace, caller: Caller, result: unknown): Promise<void> {
  if ((await entitlementOf(workspace, caller)).all) return;
  const lines = await workspace.needs.runningLines(workspace.db, caller.userId, workspace.clock.now());
  const bought = new Set(lines.filter(({ trial }) => !trial).map(({ filter }) => keyOf(filter)));
  if (!groundsSchema.parse(result).readFrom?.every((key) => bought.has(key))) throw new AppError('exportNoLongerHeld');
}
