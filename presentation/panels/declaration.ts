import type { ReactElement, ReactNode } from 'react';
import type { ExportFormat, ExportRequestInput } from '../../contract/analysis/exports/index.ts';
import type { Presented } from '../../contract/analysis/indicators/present.ts';
import type { Dimension } from '../../contract/trade/fields.ts';
import type { Filter } from '../../contract/trade/query.ts';
import type { Units } from '../../contract/trade/units.ts';
import type { Asked, Read } from '../../renderer/client/api/index.ts';
import type { Address, Asking, Params, ViewScope } from '../../renderer/analysis/panels/context.ts';
import type { Drawing, Pen } from './drawing.ts';
import type { Option, OptionSchema } from './options.ts';

/** The scope, with the values of a panel's options. */
export type Setting<Values = object> = ViewScope & Values;

/** A chart or table, for views and boards alike. Only `actions` and `render` know of the screen. */
export interface PanelDeclaration<Values = object, Answered = unknown> {
  /** Unique in its view. Boards store it, so it never changes. */
  id: string;
  title: (setting: Setting<Values>, answer: Answered | undefined) => string;
  options?: OptionSchema<Values>;
  /** Whether it applies to the selection. */
  applies?: (setting: Setting<Values>) => boolean;
  ask?: (asking: Asking & Values) => Promise<Answered>;
  /** Gives the drawing, or the reason why there is nothing to draw. */
  chart?: (answer: Answered, pen: Setting<Values> & Pen) => Drawing | string;
  table?: (answer: Answered, setting: Setting<Values>) => Presented & { label?: string };
  /** The request that writes all its rows to a file. */
  exported?: (answer: Answered, format: ExportFormat, setting: Setting<Values>) => ExportRequestInput;

  /** The options whose controls stand in its header. */
  controls?: Pick<Option<unknown>, 'control'>[];
  actions?: (asked: Asked<Answered>, setting: Setting<Values>) => ReactNode;
  /** Draws a panel that is no chart, in a `PanelFrame`. */
  render?: (asked: Asked<Answered>, setting: Setting<Values>) => ReactNode;
  /** Whether a view leaves it out. A tile shows it all the same. */
  hides?: (asked: Asked<Answered>) => boolean;
  className?: string;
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
}

/** An element is a part that cannot be pinned, such as the headline. */
export type ViewPart = PanelDeclaration | PartGroup | ReactElement;

/** Side by side. */
export const panelRow = (parts: ViewPart[], widths = ''): ViewPart => ({ parts, className: `charts ${widths}` });

export interface ViewDeclaration {
  title: (address: Address) => string;
  parts: ViewPart[];
  /** The view has nothing to draw unless the data states one of these. */
  needs?: (scope: ViewScope) => readonly Dimension[];
  /** What it opens on depends on the user's fields, so it waits for their list. */
  awaitsFields?: boolean;
  /** Narrows the shared filter, for this view alone. */
  narrow?: (filter: Filter, params: Params, read: Read) => Promise<ViewScope['only']>;
  /** The codes of caveats that do not apply to it. */
  expectedNotes?: readonly string[];
  /** Beside its title. */
  controls?: ReactNode;
  /** Takes the place of "Show records" and the plain export. `filter` selects what the view shows. */
  actions?: (shown: { filter: Filter; units: Units; params: Params }) => ReactNode;
  /** Takes the place of the whole view, for an address that lacks something. */
  instead?: (address: Address) => ReactNode;
}

export function panelsIn(parts: ViewPart[]): PanelDeclaration[] {
  return parts.flatMap((part) => ('parts' in part ? panelsIn(part.parts) : 'id' in part ? [part] : []));
}
