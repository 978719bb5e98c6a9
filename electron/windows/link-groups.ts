import type { LinkedFilter, LinkGroup } from '../../contract/desktop/index.ts';
import type { AppWindow } from './app-window.ts';
import type { Windows } from './windows.ts';

/** Windows of one colour follow each other's filter. */
export class LinkGroups {
  readonly #windows: Windows;
  readonly #filters = new Map<LinkGroup, LinkedFilter>();

  constructor(windows: Windows) {
    this.#windows = windows;
  }

  /** The first to join a group gives it its filter. Those who come later take the group's. */
  join(window: AppWindow, group: LinkGroup | null, own: LinkedFilter | null): void {
    window.linkGroup = group;
    window.send({ type: 'state', change: { linkGroup: group } });
    this.#windows.emit('changed');
    if (!group) return;
    if (this.#partnersOf(window).length === 0) this.#filters.delete(group);
    const filter = this.#filters.get(group);
    if (filter) window.send({ type: 'linkedFilter', filter });
    else if (own) this.share(window, own);
  }

  share(window: AppWindow, filter: LinkedFilter): void {
    if (!window.linkGroup) return;
    this.#filters.set(window.linkGroup, filter);
    for (const partner of this.#partnersOf(window)) partner.send({ type: 'linkedFilter', filter });
  }

  #partnersOf(window: AppWindow): AppWindow[] {
    return this.#windows.all.filter((other) => other !== window && other.linkGroup === window.linkGroup);
  }
}
