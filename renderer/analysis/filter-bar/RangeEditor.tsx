import { FormGroup, InputGroup } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { FieldRef } from '../../../contract/trade/field-refs.ts';
import type { NumberField } from '../../../contract/trade/fields.ts';
import { fieldLabel } from '../../../contract/trade/labels.ts';
import { useFilter } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { EditorForm } from './EditorForm.tsx';

const BOUNDS = ['min', 'max'] as const;

/** Commas count only as thousands separators: "1,5" is refused, not read as 15. */
function boundOf(text: string): number | undefined {
  const typed = text.normalize('NFKC').trim();
  if (!typed) return undefined;
  const bound = Number(/^-?\d{1,3}(,\d{3})+(\.\d*)?$/.test(typed) ? typed.replaceAll(',', '') : typed);
  return Number.isFinite(bound) ? bound : NaN;
}

export function RangeEditor({ field, onDone }: { field: NumberField | FieldRef; onDone: () => void }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const present = useFilter().ranges?.[field];
  const [texts, setTexts] = useState({ min: String(present?.min ?? ''), max: String(present?.max ?? '') });
  const range = { min: boundOf(texts.min), max: boundOf(texts.max) };
  const isBackwards = (range.min ?? -Infinity) > (range.max ?? Infinity);
  const isUnreadable = Object.values(range).some(Number.isNaN);
  return (
    <EditorForm
      title={fieldLabel(field, locale)}
      problem={isUnreadable ? t('filter.notANumber') : isBackwards ? t('filter.rangeBackwards') : undefined}
      apply={(filter) => ({ ...filter, ranges: { ...filter.ranges, [field]: range } })}
      clear={(filter) => ({ ...filter, ranges: { ...filter.ranges, [field]: {} } })}
      onDone={onDone}
    >
      <div className="form-row">
        {BOUNDS.map((bound) => (
          <FormGroup key={bound} label={t(`filter.${bound}`)} labelFor={`range-${bound}`}>
            <InputGroup
              id={`range-${bound}`}
              inputMode="decimal"
              autoComplete="off"
              autoFocus={bound === 'min'}
              intent={Number.isNaN(range[bound]) ? 'danger' : 'none'}
              value={texts[bound]}
              onValueChange={(text) => setTexts({ ...texts, [bound]: text })}
            />
          </FormGroup>
        ))}
      </div>
    </EditorForm>
  );
}
