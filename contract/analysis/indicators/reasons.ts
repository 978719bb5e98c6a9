import { fillPlaceholders, type Locale, type Translated } from '../../core/messages.ts';
import type { Candidate, Finding } from './answers.ts';
import { CRITERIA, type Criterion, type Weights } from './questions.ts';
import { formatValue } from './table.ts';

export const CRITERION_LABELS: Record<Criterion, Translated> = {
  volume: { en: 'Volume', zh: '规模' },
  price: { en: 'Price', zh: '价格' },
  regularity: { en: 'Regularity', zh: '稳定性' },
  partners: { en: 'Partners', zh: '合作方数' },
  recency: { en: 'Recent activity', zh: '近期活跃' },
};

const PHRASES = {
  volume: { en: '{{share}} of the market', zh: '市场份额 {{share}}' },
  smaller: { en: 'a share of {{share}} that trails the largest', zh: '份额 {{share}}，远低于最大企业' },
  cheaper: { en: '{{gap}} below the market price', zh: '低于市场价 {{gap}}' },
  dearer: { en: '{{gap}} above the market price', zh: '高于市场价 {{gap}}' },
  unpriced: { en: 'no price to compare', zh: '没有可比单价' },
  month: { en: 'active in {{active}} of {{periods}} months', zh: '{{periods}} 个月中有 {{active}} 个月活跃' },
  year: { en: 'active in {{active}} of {{periods}} years', zh: '{{periods}} 年中有 {{active}} 年活跃' },
  customer: { en: '1 named customer', zh: '1 家已注明客户' },
  customers: { en: '{{partners}} named customers', zh: '{{partners}} 家已注明客户' },
  supplier: { en: '1 named supplier', zh: '1 家已注明供应商' },
  suppliers: { en: '{{partners}} named suppliers', zh: '{{partners}} 家已注明供应商' },
  recency: { en: 'last seen {{lastSeen}}', zh: '最近出现于 {{lastSeen}}' },
  and: { en: ', ', zh: '，' },
  strengths: { en: 'For: {{facts}}.', zh: '优势：{{facts}}。' },
  weaknesses: { en: 'Against: {{facts}}.', zh: '不足：{{facts}}。' },
  neither: { en: 'Middling on all that counts.', zh: '各项表现均居中。' },
} satisfies Record<string, Translated>;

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
  return fillPlaceholders(PHRASES[phrase][locale], {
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
  const pulls = CRITERIA.filter((criterion) => Math.abs(row.scores[criterion] - 0.5) > MIDDLING)
    .map((criterion) => ({ criterion, pull: (row.scores[criterion] - 0.5) * weights[criterion] }))
    .sort((a, b) => Math.abs(b.pull) - Math.abs(a.pull));
  const sentence = (phrase: 'strengths' | 'weaknesses', sign: number, count: number): string[] => {
    const own = pulls.filter(({ pull }) => Math.sign(pull) === sign).slice(0, count);
    const smaller = fillPlaceholders(PHRASES.smaller[locale], { share: formatValue(row.share, 'share') });
    const facts = own
      .map(({ criterion }) =>
        criterion === 'volume' && sign < 0 ? smaller : evidenceOf(criterion, row, ranking, locale),
      )
      .join(PHRASES.and[locale]);
    return facts ? [fillPlaceholders(PHRASES[phrase][locale], { facts })] : [];
  };
  return [...sentence('strengths', 1, 3), ...sentence('weaknesses', -1, 2)].join(' ') || PHRASES.neither[locale];
}
