import type { Message } from '../../../contract/core/messages.ts';
import type { Gap } from '../../../contract/data/sources/index.ts';

export interface Missing {
  reporter: string | null;
  period: string;
  reason: Message;
}

/** One gap for all the countries that lack the same periods for the same reason. Failures come first. */
export function gapsOf(missing: Missing[]): Gap[] {
  const byReporter = [
    ...Map.groupBy(missing, ({ reporter, reason }) => JSON.stringify([reporter, reason])).values(),
  ].flatMap((own) => (own[0] ? { ...own[0], periods: [...new Set(own.map(({ period }) => period))].sort() } : []));
  return [...Map.groupBy(byReporter, ({ periods, reason }) => JSON.stringify([periods, reason])).values()]
    .flatMap((alike): Gap[] => {
      const [first] = alike;
      if (!first) return [];
      const { periods, reason } = first;
      const reporters = alike.flatMap(({ reporter }) => reporter ?? []).sort();
      return [{ kind: reason.code.startsWith('gap') ? 'unpublished' : 'failed', periods, reporters, reason }];
    })
    .sort((a, b) => a.kind.localeCompare(b.kind) || b.reporters.length - a.reporters.length);
}

/** A selection with no last month has no gap where its source has simply not come further. */
export const withoutTail = (missing: Missing[], latest: string | null): Missing[] =>
  missing.filter(({ period, reason }) => !reason.code.startsWith('gap') || latest === null || period <= latest);
