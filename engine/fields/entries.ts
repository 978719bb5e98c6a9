import type { Definition, Field, LookupRows } from '../../contract/data/fields/index.ts';
import { COST_FIELDS, fieldUsesIn, nameIn } from '../../contract/trade/field-refs.ts';
import { FIELD_NAMES, FIELDS, type FieldName } from '../../contract/trade/fields.ts';
import { nodesIn, parseFormula } from '../formula/index.ts';
import type { FileColumn } from './file-columns.ts';

export interface OwnField {
  name: string;
  formerNames: string[];
  definition: Definition;
  /** Of a look-up, once a query needs them. */
  rows?: LookupRows;
}

export type Entry = { name: string; kind: Field['kind'] } & (
  { builtIn: FieldName } | { cost: (typeof COST_FIELDS)[number] } | { columns: FileColumn[] } | { own: OwnField }
);

/** The keys that stand beside a field's name in a row of `stats`. */
const FIGURE_NAMES = ['records', 'others', 'measures', 'measureCoverage', 'priceCoverage', 'unconverted'];
const RESERVED: readonly string[] = [...FIELD_NAMES, ...COST_FIELDS, ...FIGURE_NAMES];

export const foldName = (name: string): string => name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();
export const isReservedName = (name: string): boolean => RESERVED.some((own) => foldName(own) === foldName(name));

/** Headers that differ only in case or spacing are one field, unless one file has both. */
function columnEntries(columns: FileColumn[], taken: Set<string>): Entry[] {
  const inFile = Map.groupBy(columns, ({ importId, fileNo, name }) => `${importId} ${fileNo} ${foldName(name)}`);
  const twice = new Set([...inFile.values()].flatMap(([, second]) => (second ? foldName(second.name) : [])));
  const byHeader = Map.groupBy(columns, ({ name }) => (twice.has(foldName(name)) ? ` ${name}` : foldName(name)));
  return [...byHeader.values()].flatMap((own) => {
    const header = own[0]?.name ?? '';
    if (own.every((column) => 'readAs' in column && column.readAs === header && column.scale === 1)) return [];
    return { name: taken.has(header) ? `${header} (file)` : header, kind: 'column', columns: own };
  });
}

/** Every field that a caller can name. */
export class Entries {
  readonly all: Entry[];
  readonly #byName = new Map<string, Entry>();

  constructor(columns: FileColumn[], own: OwnField[]) {
    const builtIn = FIELD_NAMES.filter((name) => FIELDS[name].only !== 'filter');
    const fixed: Entry[] = [
      ...builtIn.map((name) => ({ name, kind: 'builtIn', builtIn: name }) as const),
      ...COST_FIELDS.map((name) => ({ name, kind: 'builtIn', cost: name }) as const),
    ];
    const owned = own.map((field) => ({ name: field.name, kind: field.definition.kind, own: field }));
    const ownNames = own.flatMap(({ name, formerNames }) => [name, ...formerNames]);
    const ofFiles = columnEntries(columns, new Set([...RESERVED, ...ownNames]));
    this.all = [...fixed, ...ofFiles, ...owned];

    const named = [...fixed, ...owned, ...ofFiles].map((entry) => [entry.name, entry] as const);
    const former = owned.flatMap((entry) => entry.own.formerNames.map((name) => [name, entry] as const));
    // Set last, the exact names win.
    for (const [name, entry] of [...named, ...former].reverse()) this.#byName.set(` ${foldName(name)}`, entry);
    for (const [name, entry] of [...former, ...named]) this.#byName.set(name, entry);
  }

  /** By its name, else in any case. */
  find(name: string): Entry | undefined {
    return this.#byName.get(name) ?? this.#byName.get(` ${foldName(name)}`);
  }

  /** The fields that an own field names. */
  usedBy({ definition }: OwnField): Entry[] {
    const names =
      definition.kind === 'formula'
        ? nodesIn(parseFormula(definition.formula)).flatMap((node) => (node.kind === 'field' ? node.name : []))
        : definition.kind === 'rules'
          ? fieldUsesIn(definition.rules).map(([ref]) => nameIn(ref))
          : [definition.on];
    return [...new Set(names.flatMap((name) => this.find(name) ?? []))];
  }

  /** The own fields among those of these names, and among all that they use in turn. */
  ownBehind(names: string[]): OwnField[] {
    const found = new Set(names.flatMap((name) => this.find(name) ?? []));
    for (const entry of found) if ('own' in entry) for (const used of this.usedBy(entry.own)) found.add(used);
    return [...found].flatMap((entry) => ('own' in entry ? entry.own : []));
  }
}
