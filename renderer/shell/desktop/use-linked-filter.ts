import { useEffect, useRef } from 'react';
import type { LinkedFilter } from '../../../contract/desktop/index.ts';
import {
  isViewPath,
  parseFilter,
  useFilter,
  useFilterEdit,
  VIEW_PATHS,
  withFilter,
  withParams,
} from '../../client/filter/index.ts';
import { useAppNavigate, usePagePath } from '../../client/navigation.tsx';
import { order, useDesktopEvent, useDesktopState } from '../../client/desktop-hooks.ts';
import { linkedPartOf, onlyCompanyOf, withLinkedPart } from './linked-filter.ts';

const keyOf = (filter: LinkedFilter): string => withFilter('', filter);

/** Tells this window's link group when the filter changes here, and follows when it changes there. */
export function useLinkedFilter(): void {
  const group = useDesktopState('linkGroup');
  const path = usePagePath();
  const isView = isViewPath(path);
  const navigate = useAppNavigate();
  const filter = useFilter();
  const editFilter = useFilterEdit();
  /** What the group is known to have, so that nothing received is sent back. */
  const agreed = useRef<LinkedFilter>(null);
  const wasView = useRef(false);

  useDesktopEvent('linkedFilter', ({ filter: linked }) => {
    agreed.current = linked;
    if (!isView) return;
    const search = withFilter(location.search, withLinkedPart(parseFilter(location.search).filter, linked));
    // A company's own page turns to the company that was picked.
    const name = path.endsWith(VIEW_PATHS.company) ? onlyCompanyOf(linked) : undefined;
    const next = name ? withParams(search, { name, as: undefined }) : search;
    if (next !== location.search) navigate(path + next);
  });

  useEffect(() => {
    const hasArrived = isView && !wasView.current;
    wasView.current = isView;
    if (!group) agreed.current = null;
    if (!group || !isView) return;
    const [own, known] = [linkedPartOf(filter), agreed.current];
    if (known && keyOf(known) === keyOf(own)) return;
    if (known && hasArrived && keyOf(own) === '') {
      // Coming back from a page without a filter must not clear the group's.
      editFilter((present) => withLinkedPart(present, known), { replace: true });
    } else {
      agreed.current = own;
      // A window that has just joined or loaded asks what the group has, and only offers its own.
      if (known) order('shareFilter', { filter: own });
      else order('joinLinkGroup', { group, filter: own });
    }
  }, [group, isView, filter, editFilter]);
}
