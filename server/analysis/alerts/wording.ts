import { WATCH_EVENTS, type Watched, type WatchEvent } from '../../../contract/analysis/alerts/index.ts';
import type { Locale, Translated } from '../../../contract/core/messages.ts';
import { both } from '../../../contract/platform/kit/index.ts';
import type { Fact, PricePoint } from './facts.ts';

const NAMED_OF_A_KIND = 8;

const KINDS: Record<WatchEvent, Translated> = {
  newSupplier: both('New supplier', '新供应商'),
  lostSupplier: both('Lost supplier', '流失的供应商'),
  newCustomer: both('New customer', '新客户'),
  lostCustomer: both('Lost customer', '流失的客户'),
  priceMove: both('Price move', '价格变动'),
};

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
  const text = `${price.format(amount)} ${currency}/${priceBasis.replace(/^unit:/, '')}`;
  const coverage = share.format(covered + 1e-9);
  return both(`${text} in ${period} (${coverage} coverage)`, `${period} 的 ${text}（覆盖率 ${coverage}）`);
}

function factText(fact: Fact, watched: Watched): Translated {
  if (fact.event === 'priceMove') {
    const [from, to] = [pointText(fact.before, watched), pointText(fact.after, watched)];
    const change = signed.format(fact.change);
    return both(`${change}, from ${from.en} to ${to.en}`, `${change}，从 ${from.zh}变为 ${to.zh}`);
  }
  const { event, company, seen } = fact;
  return event === 'newSupplier' || event === 'newCustomer'
    ? both(`${company}, first seen ${seen}`, `${company}，首次出现于 ${seen}`)
    : both(`${company}, last seen ${seen}`, `${company}，最后出现于 ${seen}`);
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
    if (more > 0) texts.push(both(`and ${more} more`, `另有 ${more} 项`));
    const heading = headingOf(KINDS[event]);
    return texts.map(({ en, zh }) => both(`${heading.en}: ${en}`, `${heading.zh}：${zh}`));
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
    ({ en, zh }) => both(`Withdrawn ${en.toLowerCase()}`, `已撤回的${zh}提醒`),
  );
  return both(`The figures have changed.\n${lines.en}`, `数据已变更。\n${lines.zh}`);
}
