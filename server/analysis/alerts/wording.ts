import { WATCH_EVENTS, type Watched } from '../../../contract/analysis/alerts/index.ts';
import type { Locale, Translated } from '../../../contract/core/messages.ts';
import { both } from '../../../contract/platform/kit/index.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import type { Fact, PricePoint } from './facts.ts';
import { basisName } from '../../../contract/trade/units.ts';

const NAMED_OF_A_KIND = 8;

const signed = new Intl.NumberFormat('en', { style: 'percent', signDisplay: 'always', minimumFractionDigits: 1 });
const share = new Intl.NumberFormat('en', { style: 'percent', roundingMode: 'floor' });
const price = new Intl.NumberFormat('en', {
  minimumFractionDigits: 2,
  maximumSignificantDigits: 3,
  roundingPriority: 'morePrecision',
});

function pointText(
  { period, price: amount, coverage: covered }: PricePoint,
  { currency = 'USD', priceBasis }: Watched,
): Translated {
  const text = `${price.format(amount)} ${currency}/${basisName(priceBasis)}`;
  const coverage = share.format(covered + 1e-9);
  return fill(TEXTS.alerts.pricePoint, { text, period, coverage });
}

function factText(fact: Fact, watched: Watched): Translated {
  if (fact.event === 'priceMove') {
    const [from, to] = [pointText(fact.before, watched), pointText(fact.after, watched)];
    const change = signed.format(fact.change);
    return fill(TEXTS.alerts.priceMove, { change, from, to });
  }
  const { event, company, seen } = fact;
  const isNew = event === 'newSupplier' || event === 'newCustomer';
  return fill(isNew ? TEXTS.alerts.firstSeen : TEXTS.alerts.lastSeen, { company, seen });
}

/** One line for each fact, up to a few of a kind. */
function linesOf(
  all: Fact[],
  textOf: (fact: Fact) => Translated,
  headingOf: (kind: Translated) => Translated,
): Translated {
  const lines = WATCH_EVENTS.flatMap((event) => {
    const facts = all.filter((fact) => fact.event === event);
    const more = facts.length - NAMED_OF_A_KIND;
    const texts = facts.slice(0, NAMED_OF_A_KIND).map(textOf);
    if (more > 0) texts.push(fill(TEXTS.alerts.more, { more }));
    const heading = headingOf(TEXTS.alerts.kinds[event]);
    return texts.map((text) => fill(TEXTS.common.labelled, { label: heading, text }));
  });
  const joined = (locale: Locale): string => lines.map((line) => line[locale]).join('\n');
  return both(joined('en'), joined('zh'));
}

export const alertText = (news: Fact[], watched: Watched): Translated =>
  linesOf(
    news,
    (fact) => factText(fact, watched),
    (kind) => kind,
  );

/** It does not repeat the figures that were wrong. */
export function withdrawalText(facts: Fact[]): Translated {
  const subjectOf = (fact: Fact): string => (fact.event === 'priceMove' ? fact.period : fact.company);
  const lines = linesOf(
    facts,
    (fact) => both(subjectOf(fact), subjectOf(fact)),
    ({ en, zh }) => fill(TEXTS.alerts.withdrawnKind, { kind: both(en.toLowerCase(), zh) }),
  );
  return fill(TEXTS.alerts.withdrawal, { lines });
}
