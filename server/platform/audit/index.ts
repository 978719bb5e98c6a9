import { AppError } from '../../../contract/catalogue.ts';
import { permits, type Permission } from '../../../contract/core/call.ts';
import type { Translated } from '../../../contract/core/messages.ts';
import { auditResource } from '../../../contract/platform/audit/index.ts';
import { HOUR } from '../../../engine/runtime/clock.ts';
import type { AnyFeature, Attempt, Audit } from '../../http/index.ts';
import { tryToSpend, type Limit } from '../../limits.ts';
import type { Workspace } from '../../workspace.ts';
import { serveResource, tableSource, userLookup } from '../kit/index.ts';
import { deedOf, DONE, FAILED, recorded, refusedWith } from './wording.ts';

const MAX_TEXT = 4000;
/** Any user can make a forbidden call, and none may fill the disk with them. */
const FORBIDDEN_CALLS: Limit = { name: 'forbidden-calls', count: 100, windowMs: HOUR };

const storable = (text: string): string => text.slice(0, MAX_TEXT).replaceAll('\0', '').toWellFormed();

function columnsOf<Name extends string>(name: Name, { en, zh }: Translated) {
  return { [`${name}_en`]: storable(en), [`${name}_zh`]: storable(zh) } as Record<`${Name}_${'en' | 'zh'}`, string>;
}

/** Whatever changes something or hands out a file, and whatever the caller may not do. */
async function isRecorded(workspace: Workspace, { call, caller }: Attempt): Promise<boolean> {
  if (permits(caller.permissions, call.access as Permission))
    return call.changes !== undefined || call.transport === 'media';
  return (await tryToSpend(workspace, FORBIDDEN_CALLS, String(caller.userId))) === 0;
}

/** The entry is written first, so that nothing is done unrecorded, and a row is named before it is deleted. */
export function auditTo(workspace: Workspace): Audit {
  const { db, clock, log } = workspace;
  return async (attempt, perform) => {
    if (!(await isRecorded(workspace, attempt))) return perform();
    const { call, input, caller, address } = attempt;
    const { action, target, details } = await deedOf(attempt).catch((error: unknown) => {
      log(error, 'wording an entry of the audit log');
      return deedOf({ ...attempt, describe: undefined });
    });
    const entry = {
      user_id: caller.userId,
      operation: `${call.method} ${call.path}`,
      input: storable(JSON.stringify(recorded(input))),
      ...columnsOf('action', action),
      ...columnsOf('target', target),
      ...columnsOf('details', details),
      address,
      created_at: clock.now(),
    };
    const { id } = await db.insertInto('audit_log').values(entry).returning('id').executeTakeFirstOrThrow();
    let [outcome, result] = ['ok', DONE];
    try {
      return await perform();
    } catch (error) {
      [outcome, result] = error instanceof AppError ? [error.code, refusedWith(error)] : ['serverError', FAILED];
      throw error;
    } finally {
      await db
        .updateTable('audit_log')
        .set({ outcome, ...columnsOf('result', result) })
        .where('id', '=', id)
        .execute();
    }
  };
}

export function auditHandlers(workspace: Workspace): AnyFeature['handlers'] {
  const { rows } = tableSource(auditResource, 'audit_log');
  return serveResource(workspace, auditResource, { rows, lookups: { userId: userLookup }, actions: {} });
}
