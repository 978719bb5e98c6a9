import type { boardCalls } from '../../../contract/analysis/boards/index.ts';
import type { Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { boardHandlers } from './boards.ts';
import { savedViewHandlers } from './saved-views.ts';

export { boardsOf, tileRow } from './boards.ts';
export { keptWithFields } from './field-users.ts';
export { changeOwn, refuseForeign, refuseOneMore, removeOwn } from './owned.ts';

export const boardsFeature = (workspace: Workspace): Feature<typeof boardCalls> => ({
  handlers: { ...savedViewHandlers(workspace), ...boardHandlers(workspace) },
});
