import { isOneOf, NUMBER_FIELDS, type FilterField, type NumberField } from '../../../contract/trade/fields.ts';
import type { Side } from '../../app/filter/index.ts';
import { PeriodEditor } from './PeriodEditor.tsx';
import { RangeEditor } from './RangeEditor.tsx';
import { ValuesEditor } from './ValuesEditor.tsx';
import { WordsEditor } from './WordsEditor.tsx';

export type Editable = FilterField | NumberField | 'words' | 'period';

/** Edits one part of the filter, from the filter bar or from a column's header. */
export function FieldEditor({ subject, side, onDone }: { subject: Editable; side?: Side; onDone: () => void }) {
  if (subject === 'period') return <PeriodEditor onDone={onDone} />;
  if (subject === 'words') return <WordsEditor onDone={onDone} />;
  if (isOneOf(NUMBER_FIELDS, subject)) return <RangeEditor field={subject} onDone={onDone} />;
  return <ValuesEditor field={subject} side={side} onDone={onDone} />;
}
