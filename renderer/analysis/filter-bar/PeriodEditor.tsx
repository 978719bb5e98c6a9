import { Button, FormGroup, InputGroup } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { addMonths, isMonth, monthSpan, timeKey } from '../../../contract/trade/periods.ts';
import { monthSchema } from '../../../contract/trade/query.ts';
import { useCall } from '../../client/api/index.ts';
import { useFilter, useFilterEdit } from '../../client/filter/index.ts';
import { EditorForm } from './EditorForm.tsx';

const ENDS = ['from', 'to'] as const;
const RECENT_MONTHS = [3, 12, 36];
const YEARS_OFFERED = 12;

/** Takes `2024`, `2024-3`, `2024/03`, `202403` or `2024年3月`. It gives `null` for anything else. */
function monthOf(text: string, end: 'from' | 'to'): string | null | undefined {
  const typed = text.normalize('NFKC').trim();
  if (!typed) return undefined;
  const [, year, month] = /^(\d{4})[-/.年]?(\d\d?)?月?$/.exec(typed) ?? [];
  if (!year) return null;
  return monthSchema.safeParse(month ? `${year}-${month.padStart(2, '0')}` : monthSpan(year)[end]).data ?? null;
}

/** Periods that end with the data, not today: customs figures come months late. */
function Presets({ onDone }: { onDone: () => void }) {
  const { t } = useTranslation();
  const { from, to, ...timeless } = useFilter();
  const editFilter = useFilterEdit();
  const covered = useCall('selection', { filter: timeless }, { quiet: true }).data?.covered ?? [];
  const lastMonth = covered.findLast(isMonth);
  const years = [...new Set(covered.map((period) => timeKey(period, 'year')))].reverse().slice(0, YEARS_OFFERED);
  const preset = (text: string, span: { from: string; to: string }) => (
    <Button
      key={text}
      size="small"
      variant="outlined"
      text={text}
      active={span.from === from && span.to === to}
      onClick={() => {
        editFilter((filter) => ({ ...filter, ...span }));
        onDone();
      }}
    />
  );
  return (
    <>
      <div className="period-presets">
        {lastMonth &&
          RECENT_MONTHS.map((months) =>
            preset(t('filter.lastMonths', { months }), { from: addMonths(lastMonth, 1 - months), to: lastMonth }),
          )}
      </div>
      <div className="period-presets">{years.map((year) => preset(year, monthSpan(year)))}</div>
    </>
  );
}

export function PeriodEditor({ onDone }: { onDone: () => void }) {
  const { t } = useTranslation();
  const present = useFilter();
  const [texts, setTexts] = useState({ from: present.from ?? '', to: present.to ?? '' });
  const months = { from: monthOf(texts.from, 'from'), to: monthOf(texts.to, 'to') };
  const isBackwards = months.from && months.to && months.from > months.to;
  const isUnreadable = months.from === null || months.to === null;
  return (
    <EditorForm
      title={t('filter.period')}
      problem={isUnreadable ? t('filter.notAMonth') : isBackwards ? t('filter.periodBackwards') : undefined}
      apply={(filter) => ({ ...filter, from: months.from ?? undefined, to: months.to ?? undefined })}
      clear={({ from, to, ...filter }) => filter}
      onDone={onDone}
    >
      <Presets onDone={onDone} />
      <div className="form-row">
        {ENDS.map((end) => (
          <FormGroup key={end} label={t(`filter.${end}`)} labelFor={`period-${end}`}>
            <InputGroup
              id={`period-${end}`}
              autoComplete="off"
              autoFocus={end === 'from'}
              placeholder={t('filter.monthPattern')}
              intent={months[end] === null ? 'danger' : 'none'}
              value={texts[end]}
              onValueChange={(text) => setTexts({ ...texts, [end]: text })}
            />
          </FormGroup>
        ))}
      </div>
    </EditorForm>
  );
}
