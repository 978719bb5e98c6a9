import { AppError, message } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import { monthSpan } from '../../../contract/trade/periods.ts';
import type { Declared } from '../../../presentation/boards/missing-rates.ts';
import { readCaller } from '../../accounts/auth/index.ts';
import { readReport } from '../../data/imports/index.ts';
import type { Workspace } from '../../workspace.ts';
import { boardsOf } from '../boards/index.ts';
import { rateMissingFrom } from '../documents/index.ts';
import { subjectOf, type StoredRoutine } from './stored.ts';

/** No rate can be given for an amount whose currency is not known. */
const CONVERTIBLE = /^(?!XXX)[A-Z]{3}$/;

/** What had no rate when it came in, since the routine last delivered. An older gap would hold it for ever. */
async function declaredSince(workspace: Workspace, lastImport: number): Promise<Declared[]> {
  const imports = workspace.db.selectFrom('trade_imports').select('id').where('id', '>', lastImport);
  const declared: Declared[] = [];
  for (const { id } of await imports.where('undone_at', 'is', null).execute()) {
    const { from, to, unconverted = {} } = (await readReport(workspace, id)).summary ?? {};
    if (!from || !to) continue;
    for (const currency of Object.keys(unconverted).filter((code) => CONVERTIBLE.test(code)))
      declared.push({ currency, from: monthSpan(from).from, to: monthSpan(to).to });
  }
  return declared;
}

/** Why a report made now would be partial, if it shows new records that still lack their exchange rate. */
export async function holdForRate(workspace: Workspace, routine: StoredRoutine): Promise<Message | undefined> {
  const { db } = workspace;
  const declared = await declaredSince(workspace, routine.last_import);
  const caller = declared.length > 0 && (await readCaller(db, routine.user_id));
  if (!caller) return undefined;
  const boards = await boardsOf(db, caller);
  try {
    for (const item of routine.items) {
      const { path = '' } = await subjectOf(db, caller.userId, item);
      const board =
        item.kind === 'board'
          ? boards.find(({ boardId }) => boardId === item.boardId)
          : { filter: {}, tiles: [{ path, options: {} }] };
      const missing = board && (await rateMissingFrom(workspace, caller, board, declared));
      if (missing) return message('routineHeldByRate', missing);
    }
  } catch (error) {
    // The run meets the same fault, and tells its user.
    if (!(error instanceof AppError)) throw error;
  }
  return undefined;
}
