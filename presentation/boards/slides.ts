import { BOLD, SLIDE, type Band, type Page, type SetText, type Slide } from '../../contract/analysis/boards/index.ts';
import { formatValue } from '../../contract/analysis/indicators/table.ts';
import type { Locale } from '../../contract/core/messages.ts';
import { I18N } from '../words/i18n.ts';
import { BODY_WIDTH, linesOf, tablesOf } from './slide-tables.ts';

const [TOP, BOTTOM, GAP, LEADING] = [26, SLIDE.height - 22, 8, 1.22];
/** The slide's number stands beside its foot. */
const FOOT_WIDTH = BODY_WIDTH - 40;
const [FOOT_POINTS, TEXT_POINTS, PARAGRAPH_GAP] = [9, 20, 12];

/** In the first of the sizes at which it is no higher than `most`. */
function set(paragraphs: string[], top: number, sizes: number[], most: number, width = BODY_WIDTH, gap = 0): SetText {
  const heightAt = (points: number): number =>
    paragraphs.reduce((sum, text) => sum + linesOf(text, points, width) * points * LEADING + gap, 0);
  const points = sizes.find((size) => heightAt(size) <= most) ?? Math.min(...sizes);
  return { paragraphs, points, gap, top, height: heightAt(points) };
}

const below = ({ top, height }: Band, gap = GAP): number => top + height + (height > 0 ? gap : 0);

function slideOf(page: Page, title: string, locale: Locale): Slide {
  const hasBody = Boolean(page.plot ?? page.picture ?? page.table);
  // A little smaller rather than with a word on a second line.
  const level = set([title], TOP, [20, 18], 25, BODY_WIDTH / BOLD);
  const heading = level.height <= 25 ? level : set([title], TOP, [18, 16, 14], 50, BODY_WIDTH / BOLD);
  const subtitle = set(page.subtitle ? [page.subtitle] : [], below(heading, 3), [12, 10], 30);
  const foot = set(page.foot, 0, [FOOT_POINTS, 8, 7], 70, FOOT_WIDTH);
  foot.top = BOTTOM - foot.height;
  const start = below(subtitle, 0) + 14;
  const lead = hasBody
    ? set(page.lead, start, [14, 12, 10], 90)
    : set(page.lead, start + GAP, [TEXT_POINTS, 18, 16, 14, 12, 10], foot.top - start - GAP, BODY_WIDTH, PARAGRAPH_GAP);
  const facts = page.facts.map(({ label, kind, value, remarks = [] }) => ({
    label,
    figure: formatValue(value, kind, locale),
    remarks,
  }));
  const cards = hasBody
    ? { facts, points: 18, top: below(lead), height: facts.length > 0 ? 58 : 0 }
    : { facts, points: facts.length > 4 ? 26 : 36, top: Math.max(below(lead), 185), height: 160 };
  const body = { top: below(cards), height: foot.top - GAP - below(cards) };
  return { title: heading, subtitle, lead, cards, body, foot, plot: page.plot, picture: page.picture };
}

/** Long text goes on in the next slide, after a whole paragraph. */
function textParts(paragraphs: string[]): string[][] {
  const parts: string[][] = [[]];
  for (const paragraph of paragraphs) {
    const part = parts.at(-1) ?? [];
    if (part.length === 0 || set([...part, paragraph], 0, [14], Infinity, BODY_WIDTH, PARAGRAPH_GAP).height <= 380)
      part.push(paragraph);
    else parts.push([paragraph]);
  }
  return parts;
}

/** A page as one slide, or as several where its table or text is long. PowerPoint and the PDF share them. */
export function slidesOf(page: Page, locale: Locale): Slide[] {
  const titleOf = (part: number, parts: number): string =>
    parts > 1 ? I18N[locale].t('documents.continued', { title: page.title, part: part + 1, parts }) : page.title;
  if (page.plot ?? page.picture) return [slideOf(page, page.title, locale)];
  if (!page.table)
    return textParts(page.lead).map((lead, part, { length }) =>
      slideOf({ ...page, lead }, titleOf(part, length), locale),
    );
  // With room for a note on what is left out, and for a longer title.
  const room = slideOf({ ...page, foot: ['', ...page.foot] }, titleOf(0, 2), locale).body.height;
  return tablesOf(page.table, page, room, locale).map(({ table, notes }, part, { length }) => {
    const foot = [...(notes.length > 0 ? [notes.join(' ')] : []), ...page.foot];
    return { ...slideOf({ ...page, foot }, titleOf(part, length), locale), table };
  });
}
