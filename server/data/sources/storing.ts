import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import { message, messageText } from '../../../contract/catalogue.ts';
import type { FileOptions, ImportReport } from '../../../contract/data/imports/index.ts';
import { runImport, type InputFile } from '../../../engine/import/index.ts';
import { inScratchFolder } from '../../../engine/runtime/leftovers.ts';
import { CONNECTORS, spanOf, unexpected, valuesOf, type Part } from './connectors/index.ts';
import type { Arrival } from './download.ts';
import { confirmParts, recordParts, type Entry } from './ledger.ts';
import type { Run } from './line.ts';
import { keyOfPart } from './units.ts';

const NAMED_REPORTERS = 3;

const fileKeyOf = ({ flow, hs }: Part): string => `${flow}-${hs}`;

/** For the history: "UN Comtrade DE import 0901 2021–2025". */
function nameOf(dataset: string, parts: Part[]): string {
  const reporters = valuesOf(parts, 'reporter');
  const more = reporters.length - NAMED_REPORTERS;
  const { from, to } = spanOf(valuesOf(parts, 'period'));
  const subject = [reporters.slice(0, NAMED_REPORTERS), valuesOf(parts, 'flow'), valuesOf(parts, 'hs').slice(0, 3)];
  if (more > 0) subject[0]?.push(`+${more}`);
  return [dataset, ...subject.flat(), from === to ? from : `${from}–${to}`].join(' ');
}

/** One JSON file for each flow and code that has rows. */
async function writeFiles(folder: string, arrivals: Arrival[], { source, dataset, parts }: Entry) {
  const kept = new Set(parts.map(keyOfPart));
  const files = new Map<string, InputFile & Pick<Part, 'flow' | 'hs'>>();
  const partsOf = Map.groupBy(parts, fileKeyOf);
  for (const arrival of arrivals) {
    const rows = (await arrival.rows()).filter(({ part, cells }) => cells && kept.has(keyOfPart(part)));
    for (const [key, own] of Map.groupBy(rows, ({ part }) => fileKeyOf(part))) {
      const [path, ofFile = []] = [join(folder, `${key}.json`), partsOf.get(key)];
      const sent = own.map(({ cells }) => JSON.stringify(cells));
      const lines = CONNECTORS[source].namesEachRow ? [...new Set(sent)] : sent;
      await appendFile(path, (files.has(key) ? ',\n' : '[') + lines.join(',\n'));
      const { flow = '', hs = '' } = ofFile[0] ?? {};
      if (!files.has(key)) files.set(key, { key, path, name: nameOf(dataset, ofFile), flow, hs });
    }
  }
  for (const { path } of files.values()) await appendFile(path, ']');
  return [...files.values()];
}

/** Imports the parts' rows in place of what was held of them. Where nothing has changed, it makes no import. */
export function storeParts(
  run: Run,
  arrivals: Arrival[],
  entry: Entry,
  onProgress: (done: number) => void,
): Promise<ImportReport> {
  const { store, tempDir, keptPreview, db } = run.workspace;
  const { source, dataset, parts, superseded } = entry;
  const connector = CONNECTORS[source];
  const held = new Map(superseded.map((part) => [keyOfPart(part), part.id]));
  return inScratchFolder(tempDir, async (folder) => {
    const files = await writeFiles(folder, arrivals, entry);
    const optionsOf = (flow: string): FileOptions => ({
      decimal: 'point',
      repeats: 'add',
      ...connector.options?.(flow),
    });
    const report = await runImport({
      store,
      tempDir,
      keptPreview,
      files,
      settings: { options: {}, overrides: Object.fromEntries(files.map(({ key, flow }) => [key, optionsOf(flow)])) },
      dryRun: false,
      userId: run.userId,
      layouts: [],
      signal: run.signal,
      onProgress,
      restating: {
        dataset,
        layout: connector.layout,
        parts,
        superseded,
        codes: new Map(files.map(({ key, hs }) => [key, hs])),
        hasNewParts: held.size !== parts.length || parts.some((part) => !held.has(keyOfPart(part))),
        skipped: files.length > 0 ? [] : [{ key: '', file: nameOf(dataset, parts), reason: message('fetchNoTrade') }],
      },
      alongside: (transaction, { importId }) => recordParts(transaction, importId ?? 0, entry),
    });
    const [question] = report.files.flatMap(({ questions }) => questions);
    if (!report.ready) throw unexpected({ name: dataset }, question ? messageText(question.message) : 'no table');
    if (report.importId === null) {
      const same = parts.map((part) => ({ id: held.get(keyOfPart(part)) ?? 0, stamp: part.stamp }));
      await confirmParts(db, same, entry.now);
    }
    return report;
  });
}
