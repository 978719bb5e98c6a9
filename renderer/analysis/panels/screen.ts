import type { ReactNode } from 'react';
import type { Filter } from '../../../contract/trade/query.ts';
import type { Units } from '../../../contract/trade/units.ts';
import type {
  Address,
  PanelDeclaration,
  Params,
  Setting,
  ViewDeclaration,
} from '../../../presentation/panels/index.ts';
import type { Asked } from '../../client/api/index.ts';

/** What the screen adds to the panels that name it as their `look`. */
export interface Look<Values = object, Answered = unknown> {
  /** Buttons in its header. */
  actions?: (asked: Asked<Answered>, setting: Setting<Values>) => ReactNode;
  /** Draws a panel that is no chart, in a `PanelFrame`. */
  render?: (asked: Asked<Answered>, setting: Setting<Values>, panel: PanelDeclaration<Values, Answered>) => ReactNode;
}

/** Checks a look against its panels' types, and then forgets them. */
export const defineLook = <Values = object, Answered = undefined>(look: Look<Values, Answered>) =>
  look as unknown as Look;

/** A view, with what only a screen has. */
export interface ViewScreen extends ViewDeclaration {
  looks?: Record<string, Look>;
  /** The parts that are no panels, by name. */
  widgets?: Record<string, ReactNode>;
  /** Beside its title. */
  controls?: ReactNode;
  /** Takes the place of "Show records" and the plain export. `filter` selects what the view shows. */
  actions?: (shown: { filter: Filter; units: Units; params: Params }) => ReactNode;
  /** Takes the place of the whole view, for an address that lacks something. */
  instead?: (address: Address) => ReactNode;
}
