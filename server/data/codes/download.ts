import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import type { CodeTableKind } from '../../../contract/data/codes/index.ts';
import { discard } from '../../../contract/platform/system/files.ts';
import type { Requester, Sources } from '../../providers/sources/index.ts';
import type { Workspace } from '../../workspace.ts';
import { correlationIn, saveCodeTables, type NewCodeTable } from './tables.ts';

/** What UN Comtrade calls each revision. */
const CLASSIFICATIONS = { 2012: 'H4', 2017: 'H5', 2022: 'H6' };
const CORRELATED = { 2017: 2012, 2022: 2017 };
const LONGEST_NAME = 200;

const referenceSchema = z.object({ results: z.array(z.object({ id: z.string(), text: z.string() })) });

function referenceIn(text: string): z.infer<typeof referenceSchema>['results'] {
  try {
    return referenceSchema.parse(JSON.parse(text)).results;
  } catch {
    return [];
  }
}

/** "010121 - -- Pure-bred breeding animals" loses its code and its dashes. */
function nameIn(text: string): string {
  const name = text.replace(/^\d+[\s-]+/, '').trim();
  return name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;
}

async function namesOf(comtrade: Requester, signal?: AbortSignal): Promise<NewCodeTable[]> {
  const tables: NewCodeTable[] = [];
  for (const [revision, classification] of Object.entries(CLASSIFICATIONS)) {
    const origin = `${classification}.json`;
    const { text } = await comtrade.ask({ path: `/files/v1/app/reference/${origin}` }, { signal });
    const pairs = referenceIn(text)
      .filter(({ id }) => /^\d{6}$/.test(id))
      .map(({ id, text }): [string, string] => [id, nameIn(text)]);
    if (pairs.length === 0) throw new AppError('noCodeList', { source: comtrade.name, file: origin });
    tables.push({ kind: 'names', revision: Number(revision), origin, pairs });
  }
  return tables;
}

async function linksOf(workspace: Workspace, unsd: Requester, signal?: AbortSignal): Promise<NewCodeTable[]> {
  await mkdir(workspace.tempDir, { recursive: true });
  const folder = await mkdtemp(join(workspace.tempDir, 'correlations-'));
  try {
    const tables: NewCodeTable[] = [];
    for (const [newer, older] of Object.entries(CORRELATED)) {
      const name = `HS${newer}toHS${older}ConversionAndCorrelationTables.xlsx`;
      const { bytes = '' } = await unsd.ask({ path: `/${name}`, followsRedirects: true, isBinary: true }, { signal });
      const path = join(folder, name);
      await writeFile(path, bytes);
      tables.push(await correlationIn(workspace, { key: name, name, path }, signal));
    }
    return tables;
  } finally {
    await discard(folder);
  }
}

/** Nothing is stored unless every revision's table has arrived. */
export async function downloadCodeTables(
  workspace: Workspace,
  sources: Sources,
  kind: CodeTableKind,
  signal?: AbortSignal,
): Promise<void> {
  const tables =
    kind === 'names'
      ? await namesOf(sources.of('comtrade'), signal)
      : await linksOf(workspace, sources.of('unsd'), signal);
  await saveCodeTables(workspace, tables);
}
