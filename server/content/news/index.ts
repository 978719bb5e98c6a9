import { SECOND } from '../../../engine/runtime/clock.ts';
import { hasAccounts, type HttpConfig } from '../../config.ts';
import type { AnyFeature } from '../../http/index.ts';
import { repeat, type Repeater } from '../../../engine/runtime/repeat.ts';
import type { Workspace } from '../../workspace.ts';
import { newsroomHandlers } from './newsroom.ts';
import { readerHandlers } from './readers.ts';
import { released } from './reading.ts';

export { newsShelf } from './favourites.ts';
export { mayViewArticlePicture } from './pictures.ts';
export { columnsOf as articleColumns, linkProducts } from './writing.ts';

const ANNOUNCING_MS = 20 * SECOND;

/** A timed article is out as soon as its time has come. This only tells the windows that are open. */
function announceReleases(workspace: Workspace): Repeater {
  let checked = workspace.clock.now();
  async function announce(): Promise<void> {
    const since = checked;
    checked = workspace.clock.now();
    if (await released(workspace).select('id').where('release_time', '>', since).executeTakeFirst())
      await workspace.events.publish('content');
  }
  return repeat(ANNOUNCING_MS, announce, (error) => workspace.log(error, 'announcing timed articles'));
}

export function newsFeature(workspace: Workspace, config: HttpConfig): AnyFeature {
  return {
    handlers: { ...readerHandlers(workspace), ...newsroomHandlers(workspace) },
    background: hasAccounts(config) ? () => announceReleases(workspace) : undefined,
  };
}
