import {
  reciprocalOf,
  type Cell,
  type Field,
  type Fields,
  type Id,
  type Row,
} from '../../../contract/platform/kit/index.ts';
import { toDecimal, toMinor } from '../../../contract/core/money.ts';
import { formatDateTime } from '../../client/format.ts';

/** A value as its control holds it: what was typed, a tick, or the chosen ids. */
export type Draft = string | boolean | Id[];

export function draftOf({ kind, initial, reciprocal, blank }: Field, cell: Cell | undefined = initial): Draft {
  if (blank) return '';
  if (kind === 'flag') return cell === true;
  const values = [cell].flat().filter((value) => typeof value === 'string' || typeof value === 'number');
  if (kind === 'ref' || kind === 'refs') return values;
  if (values.length > 0 && reciprocal) return String(reciprocalOf(Number(cell)));
  if (values.length > 0 && kind === 'money') return toDecimal(Number(cell));
  if (values.length > 0 && kind === 'time') return formatDateTime(Number(cell)).slice(0, 16).replace(' ', 'T');
  return values.join(', ');
}

/** Text that is no value of its kind is passed on as it is, for the field's own rule to refuse. */
export function valueOf({ kind }: Field, draft: Draft): unknown {
  if (typeof draft === 'boolean') return draft;
  if (Array.isArray(draft)) return kind === 'ref' ? (draft[0] ?? null) : draft;
  if (kind === 'words') return draft.split(/[,，;；\n]/).flatMap((word) => word.trim() || []);
  if (draft.trim() === '') return null;
  // A comma counts only where it groups thousands: "12,50" must not become 1250.
  const digits = /^\d{1,3}(,\d{3})+(\.\d+)?$/.test(draft.trim()) ? draft.trim().replaceAll(',', '') : draft.trim();
  if (kind === 'money') return toMinor(digits) ?? draft;
  if (kind === 'integer' || kind === 'decimal') return Number(digits);
  return kind === 'time' ? new Date(draft).getTime() : draft;
}

/** How to ask for an action that may only set some of the row's columns. A lone switch starts in its other position. */
export function setting(fields: Fields, row: Row): { needsChange?: true; proposed?: Row } {
  const [first, ...more] = Object.entries(fields);
  if (!first || !Object.keys(fields).every((name) => name in row)) return {};
  const [name, { kind, choices = {} }] = first;
  const positions = kind === 'flag' ? [true, false] : Object.keys(choices);
  const other = more.length === 0 && positions.length === 2 ? positions.find((one) => one !== row[name]) : undefined;
  return { needsChange: true, proposed: other === undefined ? {} : { [name]: other } };
}
