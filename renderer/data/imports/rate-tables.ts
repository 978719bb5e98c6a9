import type { ImportField, ImportReport, Upload } from '../../../contract/data/imports/index.ts';
import { callServer } from '../../client/api/index.ts';

const MAX_BYTES = 32 * 2 ** 20;
const MAX_FILES = 10;
const OF_TRADE: readonly ImportField[] = ['flow', 'hs', 'importer', 'exporter', 'weightKg'];

/** Finds the tables of exchange rates. Files that read as trade are not looked at again. */
export async function findRateTables(
  uploads: Upload[],
  report: ImportReport | undefined,
  signal: AbortSignal,
): Promise<Record<string, boolean>> {
  const doubtful = uploads.filter(({ id, size }) => {
    const tables = report?.files.filter(({ fileKey }) => fileKey.startsWith(id)) ?? [];
    const isTrade = tables.some(({ fields }) =>
      fields.some(({ field, column }) => column !== null && OF_TRADE.includes(field)),
    );
    return size <= MAX_BYTES && tables.length <= 1 && !isTrade && !tables[0]?.layout;
  });
  const found: Record<string, boolean> = {};
  for (const { id } of doubtful.slice(0, MAX_FILES)) {
    const answer = await callServer('recogniseRates', { upload: id }, { quiet: true, signal }).catch(() => undefined);
    if (answer) found[id] = answer.holdsRates;
  }
  signal.throwIfAborted();
  return found;
}
