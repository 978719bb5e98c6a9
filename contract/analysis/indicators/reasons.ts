import type { Locale, Translated } from '../../core/messages.ts';
import type { Candidate, Finding } from './answers.ts';
import { CRITERIA, type Criterion, type Weights } from './questions.ts';
import { formatValue } from './table.ts';
import { TEXTS, wordingOf } from '../../texts/index.ts';

export const CRITERION_LABELS: Record<Criterion, Translated> = TEXTS.indicators.criteria;

type Ranking = Pick<Finding<'candidates'>, 'by' | 'periods' | 'step'>;

/** What a company's mark rests on, in a few words. */
export function evidenceOf(
  criterion: Criterion,
  row: Candidate,
  { by, periods, step }: Ranking,
  locale: Locale,
): string {
  const price = row.priceGap === null ? 'unpriced' : row.priceGap < 0 ? 'cheaper' : 'dearer';
  const partners = `${by === 'importer' ? 'supplier' : 'customer'}${row.partners === 1 ? '' : 's'}` as const;
  const phrase = ({ volume: 'volume', price, regularity: step, partners, recency: 'recency' } as const)[criterion];
  return wordingOf(TEXTS.indicators.reasons, locale)(phrase, {
    share: formatValue(row.share, 'share'),
    gap: formatValue(Math.abs(row.priceGap ?? 0), 'share'),
    active: row.activePeriods,
    periods,
    partners: formatValue(row.partners, 'count'),
    lastSeen: row.lastSeen,
  });
}

/** A mark this near the middle is neither for nor against a company. */
const MIDDLING = 0.05;

/** The marks that lift a company's score most, and those that cost it most. */
export function reasonFor(row: Candidate, ranking: Ranking, weights: Weights, locale: Locale): string {
  const say = wordingOf(TEXTS.indicators.reasons, locale);
  const pulls = CRITERIA.filter((criterion) => Math.abs(row.scores[criterion] - 0.5) > MIDDLING)
    .map((criterion) => ({ criterion, pull: (row.scores[criterion] - 0.5) * weights[criterion] }))
    .sort((a, b) => Math.abs(b.pull) - Math.abs(a.pull));
  const sentence = (phrase: 'strengths' | 'weaknesses', sign: number, count: number): string[] => {
    const own = pulls.filter(({ pull }) => Math.sign(pull) === sign).slice(0, count);
    const smaller = say('smaller', { share: formatValue(row.share, 'share') });
    const facts = own
      .map(({ criterion }) =>
        criterion === 'volume' && sign < 0 ? smaller : evidenceOf(criterion, row, ranking, locale),
      )
      .join(say('and'));
    return facts ? [say(phrase, { facts })] : [];
  };
  return [...sentence('strengths', 1, 3), ...sentence('weaknesses', -1, 2)].join(' ') || say('neither');
}
