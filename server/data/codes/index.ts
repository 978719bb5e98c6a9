import type { codeCalls } from '../../../contract/data/codes/index.ts';
import { findCodes } from '../../../engine/codes/index.ts';
import type { Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { Uploads } from '../imports/index.ts';
import { correlationIn, listCodeTables, saveCodeTables } from './tables.ts';

export { correlationIn, listCodeTables, saveCodeTables } from './tables.ts';

export function codesFeature(workspace: Workspace): Feature<typeof codeCalls> {
  const uploads = new Uploads(workspace);
  return {
    handlers: {
      findCodes: async ({ text, limit }) =>
        findCodes(text, (await workspace.store.snapshot()).codeNames).slice(0, limit),
      codeTables: () => listCodeTables(workspace),
      async loadCorrelation({ upload }, { caller, signal }) {
        const file = await uploads.file(caller.userId, upload);
        await saveCodeTables(workspace, [await correlationIn(workspace, file, signal)]);
        return listCodeTables(workspace);
      },
    },
  };
}
