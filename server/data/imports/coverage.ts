import type { ParsedInputOf } from '../../../contract/core/call.ts';
import type { importCalls, ImportCoverage } from '../../../contract/data/imports/index.ts';
import { isMonth, monthsBetween } from '../../../contract/trade/periods.ts';
import { countByFileAndPeriod, EVERYTHING, Reader } from '../../../engine/query/index.ts';
import type { Snapshot } from '../../../engine/store/index.ts';
import type { Workspace } from '../../workspace.ts';

/** By reporter. A fetched file may have several, each with months of its own. */
function answeredMonths({ fetched }: Snapshot, dataset?: string, flow?: string): Map<string | null, string[]> {
  const parts = fetched
    .filter((own) => own.dataset === (dataset || own.dataset))
    .flatMap((own) => [...own.parts.values()].flat())
    .filter((part) => isMonth(part.period) && part.flow === (flow ?? part.flow));
  return new Map(
    [...Map.groupBy(parts, ({ reporter }) => reporter)].map(([reporter, own]) => [
      reporter,
      own.map(({ period }) => period),
    ]),
  );
}

/** A file covers its months for every country that it names, so a country's quiet month is a zero and not a gap. */
export async function coverageByCountry(
  { engine, store }: Workspace,
  { by, dataset, flow }: ParsedInputOf<typeof importCalls.importCoverage>,
  signal: AbortSignal,
): Promise<ImportCoverage> {
  const snapshot = await store.snapshot();
  const include = { dataset: dataset ? [dataset] : [], flow: flow ? [flow] : [] };
  const counts = await countByFileAndPeriod(new Reader(engine, snapshot, EVERYTHING, signal), { include }, by);
  const fileOf = ({ importId, fileNo }: { importId: number; fileNo: number }): string => `${importId}/${fileNo}`;
  const isFetched = new Set(snapshot.files.filter(({ askedCode }) => askedCode && by === 'reporter').map(fileOf));
  const corrections = new Map(snapshot.files.map((file) => [fileOf(file), file.covers]));
  const covered = new Map<string, string[]>();
  for (const [file, own] of Map.groupBy(counts, fileOf)) {
    if (isFetched.has(file)) continue;
    const covers = corrections.get(file);
    const withRows = [...new Set(own.map(({ period }) => period))].filter(isMonth);
    covered.set(
      file,
      covers && withRows.length > 0 ? [...withRows, ...monthsBetween(covers.from, covers.to)] : withRows,
    );
  }
  const answered = by === 'reporter' ? answeredMonths(snapshot, dataset, flow) : new Map<string | null, string[]>();
  const all = [...covered.values(), ...answered.values()].flat().sort();
  const months = all[0] ? monthsBetween(all[0], all.at(-1) ?? all[0]) : [];

  const rows = [...Map.groupBy(counts, ({ country }) => country)].map(([country, own]) => {
    const sums = new Map(
      [...new Set(own.map(fileOf))].flatMap((file) => covered.get(file) ?? []).map((month) => [month, 0]),
    );
    for (const month of answered.get(country) ?? []) sums.set(month, 0);
    for (const { period, records } of own) sums.set(period, (sums.get(period) ?? 0) + records);
    return {
      country,
      records: months.map((month) => sums.get(month) ?? null),
      years: Object.fromEntries([...sums].filter(([period]) => !isMonth(period))),
      total: own.reduce((sum, { records }) => sum + records, 0),
    };
  });
  return { months, rows: rows.sort((a, b) => b.total - a.total || (a.country ?? '').localeCompare(b.country ?? '')) };
}
