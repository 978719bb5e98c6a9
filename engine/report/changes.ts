import { messageText } from '../../contract/catalogue.ts';
import { tableOf } from '../../contract/analysis/indicators/table.ts';
import type { ReportSection } from '../../contract/analysis/report/index.ts';
import { keyLabel } from '../../contract/trade/labels.ts';
import { runIndicator } from '../indicators/index.ts';
import { sentences, type Writing } from './context.ts';
import { partnerFieldOf } from '../../contract/trade/sides.ts';

const PARTIES = {
  exporter: 'sellers',
  importer: 'buyers',
  partner: 'partners',
  origin: 'partners',
  destination: 'partners',
} as const;

async function comingsAndGoings(writing: Writing, by: keyof typeof PARTIES): Promise<string[]> {
  const { reader, scope, locale, tell, inWords } = writing;
  const { unavailable, base, current, counts, rows } = await runIndicator(reader, 'turnover', {
    ...scope,
    by,
    limit: 1,
  });
  if (unavailable || !base || !current) return [];
  const [came, went] = (['new', 'lost'] as const).map((state) => rows.find((row) => row.state === state));
  const about = (key: string, value: number) => ({
    name: keyLabel(by, key, locale),
    amount: inWords(value, 'valueUsd'),
  });
  return sentences(
    tell('turnover', { ...counts, parties: tell(PARTIES[by]), base: base.label, current: current.label }),
    came?.valueUsd && tell('largestNew', about(came.key, came.valueUsd)),
    went?.baseValueUsd && tell('largestLost', about(went.key, went.baseValueUsd)),
  );
}

export async function changeSection(writing: Writing): Promise<ReportSection> {
  const { reader, scope, selection, locale, say, tell, inWords } = writing;
  const companies = (['exporter', 'importer'] as const).filter((field) => selection.stated[field]);
  const fields = companies.length > 0 ? companies : [partnerFieldOf(scope.filter)];
  const [change, ...parties] = await Promise.all([
    runIndicator(reader, 'change', scope),
    ...fields.map((field) => comingsAndGoings(writing, field)),
  ]);
  const { unavailable, base, current, volumeEffectUsd, priceEffectUsd, unpricedEffectUsd } = change;
  const section = { id: 'change', title: tell('change') } as const;
  if (unavailable || !base || !current)
    return { ...section, sentences: sentences(unavailable && messageText(unavailable, locale), ...parties.flat()) };

  const signed = (effect: number | null): string => inWords(effect, 'valueUsd', true);
  const isSplit = volumeEffectUsd !== null;
  const steps = [
    [say('volumeStep'), volumeEffectUsd],
    [say('priceStep'), priceEffectUsd],
    [say('unpricedStep'), unpricedEffectUsd],
    [say('changeStep'), change.changeUsd],
  ] as const;
  return {
    ...section,
    sentences: sentences(
      tell('valueWent', {
        base: base.label,
        current: current.label,
        before: inWords(base.figures.valueUsd ?? 0, 'valueUsd'),
        after: inWords(current.figures.valueUsd ?? 0, 'valueUsd'),
      }),
      (base.figures.price ?? current.figures.price) !== null &&
        isSplit &&
        tell('effects', { volume: signed(volumeEffectUsd), price: signed(priceEffectUsd) }),
      isSplit && Math.abs(unpricedEffectUsd ?? 0) >= 0.005 && tell('unpriced', { unpriced: signed(unpricedEffectUsd) }),
      ...change.notes.map((note) => messageText(note, locale)),
      ...parties.flat(),
    ),
    table: tableOf(steps, [
      ['effect', tell('effect'), 'text', ([label]) => label],
      ['change', say('change'), 'gain', ([, effect]) => effect],
    ]),
    chart: { type: 'bars', column: 'change', rows: steps.length },
  };
}
