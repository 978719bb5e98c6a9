import { WATCH_EVENTS, type Watched, type WatchEvent } from '../../../contract/boards/index.ts';
import type { Locale, Translated } from '../../../contract/core/messages.ts';
import { both } from '../../../contract/kit/index.ts';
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
  { period, price: amount, figures }: PricePoint,
  { currency = 'USD', priceBasis }: Watched,
): Translated {
  const text = `${price.format(amount)} ${currency}/${priceBasis.replace(/^unit:/, '')}`;
  const coverage = share.format((figures.priceCoverage ?? 0) + 1e-9);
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

/** One line for each piece of news, up to a few of a kind. */
export function alertText(news: Fact[], watched: Watched): Translated {
  const lines = WATCH_EVENTS.flatMap((event) => {
    const facts = news.filter((fact) => fact.event === event);
    const more = facts.length - NAMED_OF_A_KIND;
    const texts = facts.slice(0, NAMED_OF_A_KIND).map((fact) => factText(fact, watched));
    if (more > 0) texts.push(both(`and ${more} more`, `另有 ${more} 项`));
    return texts.map(({ en, zh }) => both(`${KINDS[event].en}: ${en}`, `${KINDS[event].zh}：${zh}`));
  });
  const joined = (locale: Locale): string => lines.map((line) => line[locale]).join('\n');
  return both(joined('en'), joined('zh'));
}
