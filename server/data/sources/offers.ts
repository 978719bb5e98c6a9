import { message } from '../../../contract/catalogue.ts';
import type { ParsedInputOf } from '../../../contract/core/call.ts';
import {
  SOURCE_FACTS,
  SOURCES,
  TRADE_SOURCES,
  type sourceCalls,
  type SourceInfo,
  type SourceSuggestion,
} from '../../../contract/data/sources/index.ts';
import { TEXTS } from '../../../contract/texts/index.ts';
import { yearOf } from '../../../contract/trade/periods.ts';
import type { Sources } from '../../providers/sources/index.ts';
import type { Workspace } from '../../workspace.ts';
import { monthAt } from './sizing.ts';

/** Whole years before this one. The UN's last is often still missing, and five years of growth take six. */
const YEARS_BACK = { monthly: 3, yearly: 6 };

export async function listSources({ db, store }: Workspace, sources: Sources): Promise<SourceInfo[]> {
  const rows = await db.selectFrom('trade_sources').selectAll().execute();
  const { fetched } = await store.snapshot();
  const infos: SourceInfo[] = [];
  for (const id of SOURCES) {
    const { licence, licensed_at } = rows.find(({ source }) => source === id) ?? {};
    const own = fetched.find(({ credit }) => credit.source === id);
    infos.push({
      ...SOURCE_FACTS[id],
      id,
      name: TEXTS.sources.names[id],
      about: TEXTS.sources.about[id],
      terms: TEXTS.sources.terms[id],
      isFictional: sources.isFictional,
      keyIn: SOURCE_FACTS[id].key === 'none' ? null : await sources.keyIn(id),
      canSetKey: sources.canSetKeys,
      keySetting: keySettingOf(id),
      dataset: own?.dataset ?? null,
      licence: licence ? { statement: licence, statedAt: licensed_at ?? 0 } : null,
      isWithheld: own?.isWithheld ?? false,
    });
  }
  return infos;
}

export const keySettingOf = (source: string): string => `PORTOLAN_${source.toUpperCase()}_KEY`;

/** A country's own source comes first, unless it waits for a key. Each is small enough to answer within a minute. */
export async function suggestSources(
  sources: Sources,
  wish: ParsedInputOf<typeof sourceCalls.suggestSources>,
  now: number,
): Promise<SourceSuggestion[]> {
  const suggestions: (SourceSuggestion & { rank: number })[] = [];
  for (const source of TRADE_SOURCES) {
    const { reporters, key, hasYears, currency, digits } = SOURCE_FACTS[source];
    if (reporters && (wish.reporters.length === 0 || !wish.reporters.every((one) => reporters.includes(one)))) continue;
    const needsKey = key === 'required' && (await sources.keyIn(source)) === null;
    const isWithinAYear = wish.from && wish.to && !(wish.from.endsWith('-01') && wish.to.endsWith('-12'));
    const yearly = hasYears && !isWithinAYear && yearOf(wish.from ?? '0000') < yearOf(monthAt(now));
    const from = wish.from ?? `${yearOf(wish.to ?? monthAt(now)) - YEARS_BACK[yearly ? 'yearly' : 'monthly']}-01`;
    const hs = [...new Set(wish.hs.map((code) => code.slice(0, digits)))];
    suggestions.push({
      selection: { ...wish, source, hs, from, yearly, withRates: currency !== 'USD' },
      reason: message(reporters ? 'suggestedOwn' : 'suggestedWorld'),
      needsKey,
      rank: needsKey ? 2 : reporters ? 0 : 1,
    });
  }
  return suggestions.sort((a, b) => a.rank - b.rank);
}
