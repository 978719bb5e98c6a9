import type { IAfterGuiAttachedParams } from 'ag-grid-community';
import { useGridFilter } from 'ag-grid-react';
import { useMemo, useState } from 'react';
import type { Editable } from '../../../../presentation/filter/chips.ts';
import { FieldEditor } from '../../filter-bar/index.ts';

/** A column's filter edits the shared filter, so the grid keeps none of its own. */
export function ColumnFilter({ subject }: { subject: Editable }) {
  const [popup, setPopup] = useState<IAfterGuiAttachedParams>();
  useGridFilter(
    useMemo(
      () => ({ doesFilterPass: () => true, afterGuiAttached: setPopup, afterGuiDetached: () => setPopup(undefined) }),
      [],
    ),
  );
  return (
    <div className="column-filter">{popup && <FieldEditor subject={subject} onDone={() => popup.hidePopup?.()} />}</div>
  );
}
