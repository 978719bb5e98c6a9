import { z } from 'zod';
import type { CodeLink } from '../../contract/trade/revisions.ts';
import type { Db } from '../db/index.ts';

/** What a workspace has loaded about the Harmonized System. */
export interface CodeTables {
  /** The official names of subheadings. */
  codeNames: ReadonlyMap<string, string>;
  codeLinks: CodeLink[];
}

const pairsSchema = z.array(z.tuple([z.string(), z.string()]));

/** Each table is a list of pairs: a code and its name, or a newer and an older code. */
export async function readCodeTables(db: Db): Promise<CodeTables> {
  const rows = await db.selectFrom('code_tables').selectAll().orderBy('revision').execute();
  const pairsOf = (kind: 'names' | 'links') =>
    rows
      .filter((row) => row.kind === kind)
      .flatMap(({ revision, pairs }) => pairsSchema.parse(JSON.parse(pairs)).map((pair) => ({ revision, pair })));
  return {
    codeNames: new Map(pairsOf('names').map(({ pair }) => pair)),
    codeLinks: pairsOf('links').map(({ revision, pair: [newer, older] }) => ({ revision, newer, older })),
  };
}
