import { isFieldRef } from '../../../contract/trade/field-refs.ts';
import { isOneOf, NUMBER_FIELDS } from '../../../contract/trade/fields.ts';
import type { Editable } from '../../../presentation/filter/chips.ts';
import { useFields } from '../../client/fields.ts';
import type { Side } from '../../client/filter/index.ts';
import { KeywordsEditor } from './KeywordsEditor.tsx';
import { OutliersEditor } from './OutliersEditor.tsx';
import { OwnProductMenu } from './OwnProductMenu.tsx';
import { PeriodEditor } from './PeriodEditor.tsx';
import { RangeEditor } from './RangeEditor.tsx';
import { SubsidiariesEditor } from './SubsidiariesEditor.tsx';
import { ValuesEditor } from './ValuesEditor.tsx';
import { WordsEditor } from './WordsEditor.tsx';
import './editors.css';

/** Edits one part of the filter, from the filter bar or from a column's header. */
export function FieldEditor({ subject, side, onDone }: { subject: Editable; side?: Side; onDone: () => void }) {
  const { fields } = useFields();
  if (subject === 'period' || subject === 'fiscalStart') return <PeriodEditor onDone={onDone} />;
  if (subject === 'words') return <WordsEditor onDone={onDone} />;
  if (subject === 'keywords') return <KeywordsEditor onDone={onDone} />;
  if (subject === 'outliers') return <OutliersEditor onDone={onDone} />;
  if (subject === 'subsidiaries') return <SubsidiariesEditor onDone={onDone} />;
  if (subject === 'ownProducts') return <OwnProductMenu onDone={onDone} />;
  if (isOneOf(NUMBER_FIELDS, subject)) return <RangeEditor field={subject} onDone={onDone} />;
  // A number's values, as a click on a row chooses them, have a side.
  if (isFieldRef(subject) && !side && fields.find(subject)?.type === 'number')
    return <RangeEditor field={subject} onDone={onDone} />;
  return <ValuesEditor field={subject} side={side} onDone={onDone} />;
}
