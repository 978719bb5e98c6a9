import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { messageText } from '../../../contract/catalogue.ts';
import type { Locale } from '../../../contract/core/messages.ts';
import type { SetAsideKind, SetAsideRow } from '../../../contract/data/imports/index.ts';
import { TEXTS } from '../../../contract/texts/index.ts';
import { discard } from '../../../contract/platform/system/files.ts';
import { refuseDamagedFile } from '../../../engine/runtime/checksums.ts';
import { DAY } from '../../../engine/runtime/clock.ts';
import { entriesOf } from '../../../engine/runtime/files.ts';
import { allSetAside, pageOfSetAside, setAsideFolder, setAsidePath } from '../../../engine/import/index.ts';
import type { Workspace } from '../../workspace.ts';
import { countsOf, readReport } from './history.ts';

const HEADERS = Object.values(TEXTS.imports.setAsideHeaders);
const FORMULA = /^'*[=+\-@＝＋－＠\t\r\n]/;
const NEGATIVE_NUMBER = /^-[\d.,]+$/;

const csvCell = (text: string): string =>
  `"${FORMULA.test(text) && !NEGATIVE_NUMBER.test(text) ? "'" : ''}${text.replaceAll('"', '""')}"`;
const csvLine = (cells: string[]): string => `${cells.map(csvCell).join(',')}\r\n`;

async function locate(workspace: Workspace, id: number, kind: SetAsideKind | undefined) {
  const report = await readReport(workspace, id);
  const { rejected, totalsRows, duplicates } = countsOf(report);
  const total = kind
    ? { rejected, totals: totalsRows, duplicate: duplicates }[kind]
    : rejected + totalsRows + duplicates;
  const path = setAsidePath((await workspace.store.snapshot()).dir, id);
  const stored = await workspace.db
    .selectFrom('trade_imports')
    .select('set_aside_sha256')
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  if (total > 0) await refuseDamagedFile(path, stored.set_aside_sha256, `set-aside/${id}.parquet`);
  return { files: report.files, total, source: { tempDir: workspace.tempDir, path, kind } };
}

export async function setAsidePage(
  workspace: Workspace,
  { id, kind, offset, limit }: { id: number; kind?: SetAsideKind; offset: number; limit: number },
): Promise<{ total: number; rows: SetAsideRow[] }> {
  const { total, source } = await locate(workspace, id, kind);
  return { total, rows: offset < total ? await pageOfSetAside(source, offset, limit) : [] };
}

/** Each row's place and reason, and then its cells under the columns of all the import's files. */
export async function setAsideCsv(
  workspace: Workspace,
  id: number,
  kind: SetAsideKind | undefined,
  language: Locale,
): Promise<AsyncGenerator<string>> {
  const { files, total, source } = await locate(workspace, id, kind);
  const columns = [...new Set(files.flatMap((file) => file.columns))];
  const places = files.map((file) => columns.map((name) => file.columns.indexOf(name)));
  const toLine = ({ fileIndex, line, reason, cells }: SetAsideRow): string => {
    const { file = '', sheet } = files[fileIndex] ?? {};
    const own = (places[fileIndex] ?? []).map((place) => cells[place] ?? '');
    return csvLine([sheet ? `${file} (${sheet})` : file, String(line), messageText(reason, language), ...own]);
  };
  return (async function* () {
    yield `\uFEFF${csvLine([...HEADERS.map((header) => header[language]), ...columns])}`;
    if (total > 0) for await (const rows of allSetAside(source)) yield rows.map(toLine).join('');
  })();
}

/** Removes the files of imports that died before their commit. */
export async function deleteOrphanedSetAside({ db, store, clock }: Workspace): Promise<void> {
  const folder = setAsideFolder((await store.snapshot()).dir);
  const imports = new Set((await db.selectFrom('trade_imports').select('id').execute()).map(({ id }) => id));
  for (const name of await entriesOf(folder)) {
    if (imports.has(parseInt(name))) continue;
    const written = (await stat(join(folder, name)).catch(() => undefined))?.mtimeMs ?? Infinity;
    if (written < clock.now() - DAY) await discard(join(folder, name));
  }
}
