import { AppError } from '../../../contract/catalogue.ts';
import type { Call } from '../../../contract/core/call.ts';
import { auditResource } from '../../../contract/office/index.ts';
import type { AnyFeature, Audit } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { serveResource, tableSource, userLookup } from '../kit/index.ts';

const SECRET = /password|secret|token$/i;
const MAX_INPUT = 4000;

/** Whatever needs a permission and changes something or hands out a file. */
function isStaffAction({ access, changes, transport }: Call): boolean {
  return access.includes(':') && (changes !== undefined || transport === 'media');
}

/** The entry is written first, so that nothing is done unrecorded. */
export function auditTo({ db, clock }: Workspace): Audit {
  return async (call, input, context, perform) => {
    if (!isStaffAction(call)) return perform();
    const entry = {
      user_id: context.caller.userId,
      operation: `${call.method} ${call.path}`,
      input: JSON.stringify(input, (name, value: unknown) => (SECRET.test(name) && value ? '…' : value))
        .slice(0, MAX_INPUT)
        .toWellFormed(),
      address: context.request.ip,
      created_at: clock.now(),
    };
    const { id } = await db.insertInto('audit_log').values(entry).returning('id').executeTakeFirstOrThrow();
    let outcome = 'ok';
    try {
      return await perform();
    } catch (error) {
      outcome = error instanceof AppError ? error.code : 'serverError';
      throw error;
    } finally {
      await db.updateTable('audit_log').set({ outcome }).where('id', '=', id).execute();
    }
  };
}

export function auditHandlers(workspace: Workspace): AnyFeature['handlers'] {
  const { rows } = tableSource(auditResource, 'audit_log');
  return serveResource(workspace, auditResource, { rows, lookups: { userId: userLookup }, actions: {} });
}
