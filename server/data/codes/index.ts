import type { codeCalls } from '../../../contract/data/codes/index.ts';
import { findCodes, linkedGroup } from '../../../engine/codes/index.ts';
import type { HttpConfig } from '../../config.ts';
import type { Feature } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { Uploads } from '../imports/index.ts';
import { downloadCodeTables } from './download.ts';
import { correlationIn, listCodeTables, saveCodeTables } from './tables.ts';

export { downloadCodeTables } from './download.ts';
export { correlationIn, listCodeTables, saveCodeTables } from './tables.ts';

export function codesFeature(
  workspace: Workspace,
  _config: HttpConfig,
  { sources }: Providers,
): Feature<typeof codeCalls> {
  const uploads = new Uploads(workspace);
  return {
    handlers: {
      findCodes: async ({ text, limit }) =>
        findCodes(text, (await workspace.store.snapshot()).codeNames).slice(0, limit),
      async linkedCodes({ codes, firstYear, lastYear }) {
        // A chapter is too wide to follow.
        const links = codes.every(({ length }) => length >= 4) ? (await workspace.store.snapshot()).codeLinks : [];
        return linkedGroup(links, codes, (revision) => firstYear < revision && revision <= lastYear);
      },
      codeTables: () => listCodeTables(workspace),
      async downloadCodeTables({ kind }, { signal }) {
        await downloadCodeTables(workspace, sources, kind, signal);
        return listCodeTables(workspace);
      },
      async loadCorrelation({ upload }, { caller, signal }) {
        const file = await uploads.file(caller.userId, upload);
        await saveCodeTables(workspace, [await correlationIn(workspace, file, signal)]);
        return listCodeTables(workspace);
      },
    },
  };
}
