import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageText } from '../../../../contract/catalogue.ts';
import { importSettingsSchema, type ImportSummary } from '../../../../contract/data/imports/index.ts';
import { importFiles } from '../../../../server/data/imports/index.ts';
import type { Workspace } from '../../../../server/workspace.ts';
import type { Publication, Truth } from './publish.ts';

export interface Judgement {
  verdict: 'right' | 'asked' | 'wrong';
  /** The questions, or what is wrong. */
  reasons: string[];
}

const TOLERANCE = 0.005;
const FILE = 'table.csv';

function faultsOf(summary: ImportSummary, truth: Truth): string[] {
  const faults: string[] = [];
  const compare = (what: string, found?: number | null, wanted?: number | null): void => {
    if (Math.abs((found ?? 0) - (wanted ?? 0)) > TOLERANCE * (wanted ?? 0))
      faults.push(`${what} is ${found ?? 'missing'}, not ${wanted ?? 'missing'}`);
  };
  const found: Record<string, number | null> = { ...summary.unconverted, USD: summary.valueUsd };
  for (const currency of new Set([truth.currency, ...Object.keys(found)]))
    compare(currency, found[currency], currency === truth.currency ? truth.value : null);
  compare('Weight', summary.weightKg, truth.weightKg);
  for (const { partner, valueUsd, weightKg } of summary.topPartners) {
    if (!partner || !/^[A-Z]{2}$/.test(partner)) continue;
    const country = truth.countries[partner];
    if (truth.currency === 'USD') compare(`USD of ${partner}`, valueUsd, country?.value);
    compare(`Weight of ${partner}`, weightKg, country?.weightKg);
  }
  if (summary.from !== truth.from || summary.to !== truth.to)
    faults.push(`Periods are ${summary.from} to ${summary.to}, not ${truth.from} to ${truth.to}`);
  return faults;
}

/** Writes the file into `dir` and imports it as a dry run, so the workspace remembers nothing for the next one. */
export async function judge(
  workspace: Workspace,
  dir: string,
  { text, options, truth }: Publication,
): Promise<Judgement> {
  const path = join(dir, FILE);
  await writeFile(path, text);
  try {
    const { files, summary } = await importFiles(workspace, {
      files: [{ key: FILE, name: FILE, path }],
      settings: importSettingsSchema.parse({ options }),
      userId: null,
      dryRun: true,
    });
    const questions = files.flatMap((file) => file.questions.map(({ message }) => messageText(message)));
    if (questions.length > 0) return { verdict: 'asked', reasons: questions };
    const reasons = summary ? faultsOf(summary, truth) : ['Nothing was read'];
    return { verdict: reasons.length > 0 ? 'wrong' : 'right', reasons };
  } catch (error) {
    return { verdict: 'wrong', reasons: [String(error)] };
  }
}
