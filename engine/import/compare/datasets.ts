import { posix } from 'node:path';
import { textLiteral } from '../../duckdb/index.ts';
import { filesBeside, recordsSql, type Snapshot } from '../../store/index.ts';
import type { Sheet } from '../plan-files.ts';
import type { Scratch } from '../scratch.ts';
import { STAGED } from '../staging.ts';
import { areaOf, holds, REST_KEY } from './countries.ts';
import type { Likeness } from './layout-match.ts';
import { countryKey, GOODS_KEY } from './records.ts';

export interface DatasetChoice {
  name: string;
  isNew: boolean;
  others: { name: string; isNew: boolean }[];
}

/** What a file or a dataset is about. Its goods are HS headings, coarser codes and names; where it names none, all goods. */
interface Subject {
  reporters: Set<string>;
  goods: Set<string>;
}

const HEADING = 4;

async function subjectsBy<Key>(scratch: Scratch, key: string, records: string): Promise<Map<Key, Subject>> {
  const rows = await scratch.rows<{ key: Key; reporters: string[]; goods: string[] }>(
    `SELECT ${key} AS key, list(DISTINCT ${countryKey('reporter')}) AS reporters,
       coalesce(list(DISTINCT CASE WHEN starts_with(goods, '[') THEN goods ELSE left(goods, ${HEADING}) END)
         FILTER (coalesce(hs, product) IS NOT NULL), ['']) AS goods
     FROM (SELECT *, ${GOODS_KEY} AS goods FROM (SELECT DISTINCT ${key}, reporter, hs,
       CASE WHEN length(hs) >= ${HEADING} THEN NULL ELSE product END AS product FROM ${records})) GROUP BY ALL`,
  );
  return new Map(rows.map((row) => [row.key, { reporters: new Set(row.reporters), goods: new Set(row.goods) }]));
}

function shareReporter(a: Subject, b: Subject): boolean {
  const restHolds = (outer: Subject, inner: Subject): boolean =>
    [...outer.reporters]
      .filter((key) => key.startsWith(REST_KEY))
      .map(areaOf)
      .some((rest) => [...inner.reporters].some((key) => holds(rest, areaOf(key))));
  return !a.reporters.isDisjointFrom(b.reporters) || restHolds(a, b) || restHolds(b, a);
}

function shareGoods(a: Subject, b: Subject): boolean {
  const includes = (outer: Set<string>, inner: Set<string>): boolean =>
    [...inner].some((key) => outer.has(key) || [0, 1, 2, 3].some((length) => outer.has(key.slice(0, length))));
  return includes(a.goods, b.goods) || includes(b.goods, a.goods);
}

function nameAfter(file: string, isTaken: (name: string) => boolean): string {
  const base =
    posix
      .basename(file)
      .replace(/(\.[a-z]\w{1,6})?(\.gz)?$/i, '')
      .slice(0, 190) || file;
  let name = base;
  for (let copy = 2; isTaken(name); copy++) name = `${base} (${copy})`;
  return name;
}

/** For each file, the datasets that have files of its layout, the latest first. */
function datasetsOfLayout({ imported, files }: Snapshot, sheets: Sheet[], likeness: Likeness): Map<Sheet, string[]> {
  const byFile = Map.groupBy(
    imported.flatMap(({ importId, coverage }) => coverage.map((span) => ({ ...span, importId }))),
    ({ importId, fileNo }) => `${importId}/${fileNo}`,
  );
  const uses = files.flatMap(({ importId, fileNo, layout }) =>
    [...new Set(byFile.get(`${importId}/${fileNo}`)?.map(({ dataset }) => dataset))].map((dataset) => ({
      layout,
      dataset,
    })),
  );
  uses.reverse();
  return new Map(
    sheets.map((sheet) => [
      sheet,
      [...new Set(uses.filter(({ layout }) => likeness.ofStored(sheet, layout)).map(({ dataset }) => dataset))],
    ]),
  );
}

function storedSubjects(scratch: Scratch, snapshot: Snapshot, names: Set<string>): Promise<Map<string, Subject>> {
  const segments = snapshot.segments.filter(({ coverage }) => coverage.some(({ dataset }) => names.has(dataset)));
  return subjectsBy<string>(scratch, 'dataset', recordsSql(snapshot, segments).text);
}

/**
 * Gives each file the dataset that the user named, or that holds its rows, or that has its layout, its reporter and
 * some of its goods, or else a new one. Then gives each staged row its dataset.
 */
export async function chooseDatasets(
  scratch: Scratch,
  snapshot: Snapshot,
  sheets: Sheet[],
  likeness: Likeness,
  duplicates: string,
): Promise<Map<number, DatasetChoice>> {
  const existing = new Set(snapshot.segments.flatMap(({ coverage }) => coverage.map(({ dataset }) => dataset)));
  const spellings = new Map([...existing].map((name) => [name.toLowerCase(), name]));
  const detours = new Map(snapshot.fetched.map(({ dataset }) => [dataset.toLowerCase(), filesBeside(dataset)]));
  const spelt = (given: string): string => {
    const name = detours.get(given.toLowerCase()) ?? given;
    if (existing.has(name)) return name;
    if (!spellings.has(name.toLowerCase())) spellings.set(name.toLowerCase(), name);
    return spellings.get(name.toLowerCase()) ?? name;
  };
  const stated = await scratch.rows<{ fileNo: number; dataset: string }>(
    `SELECT file_no AS fileNo, dataset FROM ${STAGED} WHERE dataset IS NOT NULL GROUP BY ALL ORDER BY count(*) DESC, dataset`,
  );
  const originals = await scratch.rows<{ fileNo: number; dataset: string | null; twinNo: number }>(
    `SELECT file_no AS fileNo, original_dataset AS dataset, min(original_file_no) AS twinNo FROM ${duplicates}
     GROUP BY file_no, original_dataset ORDER BY original_dataset IS NULL, count(*) DESC, original_dataset`,
  );
  const ofLayout = datasetsOfLayout(snapshot, sheets, likeness);
  let subjects: { ofFile: Map<number, Subject>; ofDataset: Map<string, Subject> } | undefined;
  const chosen = new Map<Sheet, string>();

  async function related(sheet: Sheet, earlier: Sheet[]): Promise<string | undefined> {
    const candidates = ofLayout.get(sheet) ?? [];
    if (earlier.length + candidates.length === 0) return undefined;
    subjects ??= {
      ofFile: await subjectsBy<number>(scratch, 'file_no', STAGED),
      ofDataset: await storedSubjects(scratch, snapshot, new Set([...ofLayout.values()].flat())),
    };
    const { ofFile, ofDataset } = subjects;
    const own = ofFile.get(sheet.fileNo);
    const fits = (other?: Subject): boolean => !!own && !!other && shareReporter(own, other) && shareGoods(own, other);
    const sibling = earlier.findLast(({ fileNo }) => fits(ofFile.get(fileNo)));
    return candidates.find((name) => fits(ofDataset.get(name))) ?? (sibling && chosen.get(sibling));
  }

  const choices = new Map<number, DatasetChoice>();
  for (const sheet of sheets) {
    const ofSheet = ({ fileNo }: { fileNo: number }): boolean => fileNo === sheet.fileNo;
    // A source's dataset holds only what was fetched.
    const original = originals.find(
      (own) => ofSheet(own) && !snapshot.fetched.some(({ dataset }) => dataset === own.dataset),
    );
    const earlier = [...chosen.keys()].filter((other) => likeness.ofSheets(sheet, other));
    const fresh = nameAfter(sheet.plan.table.file.name, (name) => spellings.has(name.toLowerCase()));
    const name = spelt(
      sheet.plan.sources.dataset?.constant ??
        stated.find(ofSheet)?.dataset ??
        original?.dataset ??
        choices.get(original?.twinNo ?? 0)?.name ??
        (await related(sheet, earlier)) ??
        [...chosen].find(([{ sourceNo }]) => sourceNo === sheet.sourceNo)?.[1] ??
        fresh,
    );
    const others = new Set([
      ...(ofLayout.get(sheet) ?? []),
      ...earlier.flatMap((other) => chosen.get(other) ?? []),
      fresh,
    ]);
    others.delete(name);
    chosen.set(sheet, name);
    choices.set(sheet.fileNo, {
      name,
      isNew: !existing.has(name),
      others: [...others].map((other) => ({ name: other, isNew: !existing.has(other) })),
    });
  }

  const respelt = [...new Set(stated.map(({ dataset }) => dataset))].filter((name) => spelt(name) !== name);
  const cases = [
    ...respelt.map((name) => `WHEN dataset = ${textLiteral(name)} THEN ${textLiteral(spelt(name))}`),
    'WHEN dataset IS NOT NULL THEN dataset',
    ...[...choices].map(([fileNo, { name }]) => `WHEN file_no = ${fileNo} THEN ${textLiteral(name)}`),
  ];
  // This writes the column anew, which is many times faster than an update of every row.
  await scratch.run(`ALTER TABLE ${STAGED} ALTER dataset TYPE VARCHAR USING CASE ${cases.join(' ')} END`);
  return choices;
}
