import type { Locale } from '../../core/messages.ts';
import type { Fact, Table } from '../indicators/table.ts';

/* A board on its way out. `presentation/boards` composes it, and `engine/export` writes it. */

export interface Series {
  name: string;
  values: (number | null)[];
  /** `base` is an invisible bar, which the next stands on or which carries labels. `cells` is in the chart's data, and is not drawn. */
  as: 'bars' | 'line' | 'dotted' | 'area' | 'dashes' | 'diamonds' | 'base' | 'cells';
  /** As `#rrggbb`. */
  colour: string;
  /** By point, where they differ. */
  colours?: string[];
  /** By point: how it is hatched, if it is of a partial period or covers too little. On a line it is hollow. */
  hatches?: ('' | '/' | 'x')[];
  /** Whether each point shows its figure. By point, the sign to put before it. */
  labels?: true | ('' | '+' | '-')[];
}

/** A chart that Office has. */
export interface Plot {
  categories: string[];
  categoryTitle: string;
  valueTitle: string;
  series: Series[];
  isRatio?: boolean;
  /** Whether its categories run down the side. */
  isAcross?: boolean;
  isStacked?: boolean;
  /** Where its bars start, if not at zero. */
  origin?: number;
  /** The axis of values, where Office would size it to invisible bars or leave no room for a label. */
  scale?: { min: number; max?: number; step?: number };
  /** Each category is a bubble, and the three series give its place across, its height and its size. */
  bubbles?: { isRatioAcross: boolean };
}

export interface Headline extends Fact {
  remarks?: string[];
}

/** What a tile says. */
export interface Page {
  /** A few words, for a sheet's tab. */
  name: string;
  title: string;
  subtitle: string;
  /** Paragraphs above the figures. */
  lead: string[];
  facts: Headline[];
  plot?: Plot;
  /** SVG, of a chart that Office lacks. */
  picture?: string;
  table?: Table;
  /** How many of the table's last rows are sums. */
  sums: number;
  /** How many other rows there are, if the table has only the first. */
  rowCount?: number;
  /** Caveats, and last the source. */
  foot: string[];
}

/** In points from the top of a slide. */
export interface Band {
  top: number;
  height: number;
}

export interface SetText extends Band {
  paragraphs: string[];
  points: number;
  /** The space after each paragraph. */
  gap?: number;
}

export interface SetTable {
  points: number;
  columns: { width: number; isNumber: boolean; indent: number }[];
  rows: { cells: string[]; height: number; role: 'header' | 'row' | 'sum' }[];
}

/** A page, or a part of one, laid out. */
export interface Slide extends Pick<Page, 'plot' | 'picture'> {
  title: SetText;
  subtitle: SetText;
  lead: SetText;
  cards: Band & { facts: { label: string; figure: string; remarks: string[] }[]; points: number };
  /** Where the chart or table stands. */
  body: Band;
  table?: SetTable;
  foot: SetText;
}

export const SLIDE = { width: 960, height: 540, margin: 40 };
export const PICTURE = { width: 880, height: 380 };

export interface BoardDocument<Content> {
  title: string;
  /** What the board is of, and when it was made. */
  details: string[];
  language: Locale;
  contents: Content[];
}

/** About how wide a text is in ems. It errs on the wide side, for readers that put a wider font in the place of Arial. */
export function emsOf(text: string): number {
  const widthOf = (sign: string): number =>
    sign >= '\u2e80'
      ? 1
      : /[A-Z%&@mw]/.test(sign)
        ? 0.8
        : /[ ,.:;'il()]/.test(sign)
          ? 0.33
          : /\d/.test(sign)
            ? 0.64
            : 0.6;
  return Array.from(text).reduce((sum, sign) => sum + widthOf(sign), 0);
}

/** How much wider bold letters are. */
export const BOLD = 1.13;
