import type { Headline } from '../../contract/analysis/boards/index.ts';
import type { ExportFormat, ExportRequestInput } from '../../contract/analysis/exports/index.ts';
import type { Table } from '../../contract/analysis/indicators/table.ts';
import type { Grouping } from '../../contract/trade/field-refs.ts';
import type { Dimension } from '../../contract/trade/fields.ts';
import type { Filter } from '../../contract/trade/query.ts';
import type { Drawing, Pen } from './drawing.ts';
import type { Option, OptionSchema } from './options.ts';
import type { Address, Asking, Params, Read, ViewScope } from './scope.ts';

/** The scope, with the values of a panel's options. */
export type Setting<Values = object> = ViewScope & Values;

/** Main figures and rows, in words. */
export interface Worded {
  /** Sentences that stand above the figures. */
  lead?: string;
  facts: Headline[];
  table: Table;
  /** How many of the last rows are sums, such as "Others" and the total. */
  sums?: number;
  /** How many rows there are besides those, if `table` has only the first. */
  rowCount?: number;
  /** Names the rows, where the panel's title does not. */
  label?: string;
  /** What the table leaves out, or how to read it. */
  remark?: string;
}

export interface About {
  /** Where it reads other records than the selection's. */
  subject?: string;
  /** "…: seasonality" */
  topic?: string;
  /** "… by supplier" */
  by?: readonly Grouping[];
  /** The periods that it shows, where they are not the selection's. */
  periods?: readonly string[];
  /** The names of two periods that it sets against each other. */
  compared?: { current: string; base: string };
}

/** What is known of a panel's answer so far. */
export interface Outcome<Answered> {
  answer: Answered | undefined;
  failure: unknown;
}

/** A chart or table, for views and boards alike. It knows no screen, so the server can draw it too. */
export interface PanelDeclaration<Values = object, Answered = unknown> {
  /** Unique in its view. Boards store it, so it never changes. */
  id: string;
  title: (setting: Setting<Values>, answer: Answered | undefined) => string;
  /** What its full title says beside the selection's subject and period. Unless given, that is its `title`. */
  about?: (setting: Setting<Values>, answer: Answered | undefined) => About;
  options?: OptionSchema<Values>;
  /** Whether it applies to the selection. */
  applies?: (setting: Setting<Values>) => boolean;
  ask?: (asking: Asking & Values) => Promise<Answered>;
  /** Whether its look does its own asking, so that `ask` serves only a document. */
  asksOnlyToExport?: boolean;
  /** Gives the drawing, or the reason why there is nothing to draw. */
  chart?: (answer: Answered, pen: Setting<Values> & Pen) => Drawing | string;
  /** Gives the figures as a slide or a sheet shows them, or the reason why there are none. */
  table?: (answer: Answered, setting: Setting<Values>) => Worded | string;
  /** A few words beside the title. */
  hint?: (setting: Setting<Values>, answer: Answered | undefined) => string | undefined;
  /** The request that writes all its rows to a file. */
  exported?: (answer: Answered, format: ExportFormat, setting: Setting<Values>) => ExportRequestInput;

  /** The options whose controls stand in its header. */
  controls?: Pick<Option<unknown>, 'control'>[];
  /** Names what the screen adds: buttons, or the drawing of a panel that is no chart. A plain chart needs none. */
  look?: string;
  /** Whether a view leaves it out. A tile shows it all the same. */
  hides?: (outcome: Outcome<Answered>) => boolean;
  className?: string | ((outcome: Outcome<Answered>, setting: Setting<Values>) => string);
  /** Whether its tile starts at a board's full width. A table's does. */
  isWide?: boolean;
}

/** Checks that a panel's parts fit each other, and then forgets their types, so that any panels make a list. */
export const definePanel = <Values = object, Answered = undefined>(panel: PanelDeclaration<Values, Answered>) =>
  panel as unknown as PanelDeclaration;

interface PartGroup {
  parts: ViewPart[];
  className?: string;
  applies?: (scope: Setting) => boolean;
  /** Whether the user can fold it away. */
  folds?: boolean;
}

/** A text names a widget of the view's screen, which cannot be pinned. */
export type ViewPart = PanelDeclaration | PartGroup | string;

/** Side by side. */
export const panelRow = (parts: ViewPart[], widths = ''): ViewPart => ({ parts, className: `charts ${widths}` });

/** Charts that stand above the view's table. */
export const folding = (...parts: ViewPart[]): ViewPart => ({ parts, folds: true });

export interface ViewDeclaration {
  title: (address: Address) => string;
  parts: ViewPart[];
  /** Panels that only a board shows. */
  tiles?: PanelDeclaration[];
  /** The view has nothing to draw unless the data states one of these. */
  needs?: (scope: ViewScope) => readonly Dimension[];
  /** What it opens on depends on the user's fields, so it waits for their list. */
  awaitsFields?: boolean;
  /** Narrows the shared filter, for this view alone. */
  narrow?: (filter: Filter, params: Params, read: Read) => Promise<ViewScope['only']>;
  /** The options that several of its panels share, whose controls stand beside its title. */
  choices?: Pick<Option<unknown>, 'control'>[];
  /** The codes of caveats that do not apply to it. */
  expectedNotes?: readonly string[];
}

export function panelsIn(parts: ViewPart[]): PanelDeclaration[] {
  return parts.flatMap((part) => (typeof part === 'string' ? [] : 'parts' in part ? panelsIn(part.parts) : [part]));
}

/** If a tile's panel is gone, the first of its view stands in. */
export function panelOf(view: ViewDeclaration, id: string): PanelDeclaration | undefined {
  const panels = [...panelsIn(view.parts), ...(view.tiles ?? [])];
  return panels.find((panel) => panel.id === id) ?? panels.find((panel) => panel.id !== 'headline');
}

export const NO_TABLE: Table = { columns: [], rows: [] };

/** The rows that a new tile takes, where that is not the usual. */
export const heightOfTile = (panel: string): number | undefined => (panel === 'headline' ? 4 : undefined);
