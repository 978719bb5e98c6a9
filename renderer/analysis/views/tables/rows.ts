import type { Group } from '../../../../contract/trade/query.ts';

/** A group, or one of the two rows under them. */
export interface TableRow extends Group {
  kind: 'group' | 'others' | 'total';
}
