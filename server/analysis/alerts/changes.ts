import { isDeepStrictEqual } from 'node:util';
import { addMonths, monthSpan } from '../../../contract/trade/periods.ts';
import { keyOf, keysOf, type Fact } from './facts.ts';
import type { Findings } from './findings.ts';
import type { Memory, Told } from './memory.ts';

/** An event this far behind the data's end is history, even if it happened while the watch ran. */
const NEWS_MONTHS = 12;
const KEPT_TRUE = 36;
const REMEMBERED_WITHDRAWALS = 1000;
/** So that a move from 2.00 to 2.20 reaches 10%, whatever binary fractions make of it. */
const TOLERANCE = 1e-9;

export interface Revision {
  /** With the facts that still hold, as they now are. */
  told: Told;
  withdrawn: Fact[];
}

export interface Step {
  memory: Memory;
  news: Fact[];
  /** All of the news was told and withdrawn before. */
  isRepeat: boolean;
  revisions: Revision[];
}

const reaches = (fact: Fact, threshold: number): boolean =>
  fact.event !== 'priceMove' || Math.abs(fact.change) + TOLERANCE >= threshold / 100;

const isSameMove = (change: number, other: number, threshold: number): boolean =>
  change * other > 0 && Math.abs(change - other) < threshold / 100;

const isArrival = ({ event }: Fact): boolean => event === 'newSupplier' || event === 'newCustomer';

/** What tells a fact from a corrected one of the same key. */
const detailOf = (fact: Fact): string | undefined =>
  fact.event === 'priceMove' ? String(fact.change) : isArrival(fact) ? fact.period : undefined;

const lineOf = (fact: Fact): string => keyOf(fact.key, detailOf(fact));

function isKnown(fact: Fact, known: Memory['known'], threshold: number): boolean {
  return keysOf(fact).some((key) => {
    const detail = known.get(key);
    if (detail === undefined) return known.has(key);
    return fact.event === 'priceMove' ? isSameMove(fact.change, Number(detail), threshold) : fact.period <= detail;
  });
}

/** The memory with what is so now. Where an undo has shortened the data, history ends earlier too. */
function seen(memory: Memory, findings: Findings): Memory {
  const { imports, holdings, naming, prints, unconverted, latest, lanes } = findings;
  const earlier = (month: string | null | undefined, other: string): string => (month && month < other ? month : other);
  const starts = Object.entries(lanes).map(([lane, last]) => [lane, earlier(memory.starts[lane], last)] as const);
  return {
    ...memory,
    ...{ imports, holdings, naming, prints, unconverted },
    since: latest ? earlier(memory.since, latest) : memory.since,
    starts: { ...memory.starts, ...Object.fromEntries(starts) },
    known: new Map(memory.known),
  };
}

/** What is so already when a watch or a rule starts is no news. */
export function baseline(memory: Memory, findings: Findings, threshold: number): Memory {
  const next = { ...seen(memory, findings), waiting: [] };
  for (const fact of findings.facts) if (reaches(fact, threshold)) next.known.set(fact.key, detailOf(fact));
  return next;
}

/** Whether a period lies at the data's leading end, and not before the watch began. */
function recencyTest({ since, starts }: Memory, { latest, lanes }: Findings): (period: string) => boolean {
  const isWithin = (month: string, first: string, last: string): boolean =>
    month >= first && month <= last && month > addMonths(last, -NEWS_MONTHS);
  const advanced = Object.entries(lanes).flatMap(([lane, last]) => {
    const first = addMonths(starts[lane] ?? last, 1);
    return first <= last ? { first, last } : [];
  });
  const spans = [...(since && latest ? [{ first: since, last: latest }] : []), ...advanced];
  return (period) => spans.some(({ first, last }) => isWithin(monthSpan(period).to, first, last));
}

/** The periods whose figures an import, a rate or an undo has changed. A purchase or a merge changes none. */
function changedPeriods(before: Memory, findings: Findings): Set<string> {
  const isSameView = before.naming === findings.naming && before.holdings.join() === findings.holdings.join();
  const differing = Object.keys(findings.prints).filter(
    (period) =>
      findings.prints[period] !== before.prints[period] && (isSameView || before.unconverted.includes(period)),
  );
  return new Set([...differing, ...importedPeriods(before, findings)]);
}

function importedPeriods({ imports }: Memory, { imported }: Findings): string[] {
  const known = new Set(imports);
  return imported.flatMap(([importId, periods]) => (known.has(importId) ? [] : periods));
}

/** Each alert's facts as they now are, and those that no longer hold. */
function revised(alerts: Told[], findings: Findings, isRecent: (period: string) => boolean): Revision[] {
  const byKey = new Map(findings.facts.flatMap((fact) => keysOf(fact).map((key) => [key, fact] as const)));
  const asItIs = (fact: Fact, threshold: number): Fact | undefined => {
    if (!findings.events.includes(fact.event) || findings.standing.has(fact.key)) return fact;
    const now = keysOf(fact).flatMap((key) => byKey.get(key) ?? [])[0];
    if (now?.event === 'priceMove' && fact.event === 'priceMove')
      return reaches(now, threshold) && isSameMove(now.change, fact.change, threshold) ? now : undefined;
    return now && (!isArrival(now) || now.period === fact.period || isRecent(now.period)) ? now : undefined;
  };
  return alerts.map((told) => {
    const facts = told.facts.map((fact) => asItIs(fact, told.threshold));
    return {
      told: { ...told, facts: [...new Set(facts)].filter((fact) => fact !== undefined) },
      withdrawn: told.facts.filter((_, index) => !facts[index]),
    };
  });
}

/** From what a watch last saw to what is so now. */
export function advance(before: Memory, findings: Findings, threshold: number): Step {
  const memory = seen(before, findings);
  const { known } = memory;
  const isRecent = recencyTest(memory, findings);

  // Once a purchase has ended, its alerts can no longer be checked, and stay as they are.
  const holdsAsMuch = findings.holdings[0] === 'all' || new Set(before.holdings).isSubsetOf(new Set(findings.holdings));
  const revisions = revised(holdsAsMuch ? before.told : [], findings, isRecent);
  const withdrawn = revisions.flatMap((revision) => revision.withdrawn);
  for (const key of withdrawn.flatMap(keysOf)) known.delete(key);
  for (const fact of revisions.flatMap(({ told }) => told.facts)) known.set(fact.key, detailOf(fact));

  const changed = changedPeriods(before, findings);
  const isUndo =
    importedPeriods(before, findings).length === 0 && !new Set(before.imports).isSubsetOf(new Set(findings.imports));
  const [waited, repeats] = [new Set(before.waiting), new Set(before.withdrawn)];
  // History that is added before the watched time brings nothing about.
  const isCause = (period: string): boolean => changed.has(period) && (isRecent(period) || period in before.prints);
  const verdictOn = (fact: Fact): 'news' | 'waits' | 'known' => {
    if (isKnown(fact, known, threshold) || !isRecent(fact.period)) return 'known';
    if (repeats.has(lineOf(fact))) return 'news';
    if (isUndo) return 'waits';
    if (waited.has(fact.key)) return changed.size > 0 ? 'news' : 'waits';
    return fact.periods.some(isCause) ? 'news' : 'known';
  };
  const facts = findings.facts.filter((fact) => reaches(fact, threshold));
  const { news = [], waits = [], known: others = [] } = Object.groupBy(facts, verdictOn);
  for (const fact of [...news, ...others]) known.set(fact.key, detailOf(fact));

  return {
    memory: {
      ...memory,
      waiting: waits.map(({ key }) => key),
      told: revisions.flatMap(({ told }) => (told.facts.length > 0 ? told : [])).slice(1 - KEPT_TRUE),
      withdrawn: [...before.withdrawn, ...withdrawn.map(lineOf)].slice(-REMEMBERED_WITHDRAWALS),
    },
    news,
    isRepeat: news.every((fact) => repeats.has(lineOf(fact))),
    revisions: revisions.filter(({ told }, index) => !isDeepStrictEqual(told, before.told[index])),
  };
}
