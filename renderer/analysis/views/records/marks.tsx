import { Button, Icon } from '@blueprintjs/core';
import type { CustomCellRendererProps } from 'ag-grid-react';
import type { TFunction } from 'i18next';
import { createContext, use, useCallback, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { RecordMarks } from '../../../../contract/analysis/views/index.ts';
import type { Locale } from '../../../../contract/core/messages.ts';
import { isOneOf } from '../../../../contract/trade/fields.ts';
import { keyLabel } from '../../../../contract/trade/labels.ts';
import { MERGED_FIELDS } from '../../../../contract/trade/merges.ts';
import type { Outlier, OutlierRule, PriceBasis } from '../../../../contract/trade/query.ts';
import type { TradeRecord } from '../../../../contract/trade/record.ts';
import { basisName } from '../../../../presentation/panels/index.ts';
import { callServer, useCall } from '../../../client/api/index.ts';
import { useFilterEdit, withOutliers } from '../../../client/filter/index.ts';
import { formatPrice } from '../../../client/format.ts';
import { useLocale } from '../../../client/i18n.ts';
import { useScope } from '../../panels/index.ts';
import './marks.css';

interface Marks {
  byId: ReadonlyMap<number, RecordMarks>;
  priceBasis: PriceBasis;
}

const NO_MARKS: Marks['byId'] = new Map();
export const MarksContext = createContext<Marks>({ byId: NO_MARKS, priceBasis: 'kg' });

/** That of the filter where it has one, so that the flags agree with it. Else prices are judged on the view's basis. */
function useOutlierRule(): OutlierRule & { priceBasis: PriceBasis } {
  const { filter, priceBasis } = useScope();
  const { outliers } = filter;
  return useMemo(
    () => (outliers ? { like: outliers.like, priceBasis: outliers.priceBasis ?? 'kg' } : { priceBasis }),
    [outliers, priceBasis],
  );
}

/** Asked for after each block of records, so that the records never wait for their prices to be judged. */
export function useMarks(revision: number): {
  marks: Marks;
  loadMarks: (rows: TradeRecord[], signal: AbortSignal) => void;
} {
  const rule = useOutlierRule();
  const { subsidiaries } = useScope().filter;
  const question = JSON.stringify([rule, subsidiaries, revision]);
  const [known, setKnown] = useState({ question, byId: NO_MARKS });
  const loadMarks = useCallback(
    (rows: TradeRecord[], signal: AbortSignal) => {
      if (rows.length === 0) return;
      const add = (found: RecordMarks[]): void =>
        setKnown((before) => ({
          question,
          byId: new Map([
            ...(before.question === question ? before.byId : []),
            ...found.map((one) => [one.id, one] as const),
          ]),
        }));
      // A failure has been shown as a toast, and the records are still of use without their marks.
      callServer('recordMarks', { ...rule, filter: { subsidiaries }, ids: rows.map(({ id }) => id) }, { signal }).then(
        add,
        () => undefined,
      );
    },
    [question, rule, subsidiaries],
  );
  const byId = known.question === question ? known.byId : NO_MARKS;
  return { marks: useMemo(() => ({ byId, priceBasis: rule.priceBasis }), [byId, rule]), loadMarks };
}

export function outlierText(outlier: Outlier, basis: PriceBasis, t: TFunction, locale: Locale): string {
  const [price, median, low, high] = [outlier.price, outlier.median, outlier.low, outlier.high].map(formatPrice);
  return t('records.outlier', { price, median, low, high, unit: `${outlier.currency}/${basisName(basis, locale)}` });
}

export const MARKED_COLUMNS: readonly string[] = ['date', 'priceUsdPerKg', ...MERGED_FIELDS];

type CellProps = CustomCellRendererProps<Partial<TradeRecord>>;

/** Few records have marks, and the others are drawn without the cost of translation. */
export function MarkedCell(props: CellProps) {
  const { byId, priceBasis } = use(MarksContext);
  const marks = byId.get(props.data?.id ?? NaN);
  return marks ? <CellWithMarks {...props} marks={marks} priceBasis={priceBasis} /> : props.valueFormatted;
}

/** The date has the flag too, since it is in sight and the price's column may be hidden. */
function CellWithMarks({
  valueFormatted,
  colDef,
  marks,
  priceBasis,
}: CellProps & { marks: RecordMarks; priceBasis: PriceBasis }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const column = colDef?.colId ?? '';
  if (isOneOf(MERGED_FIELDS, column)) {
    const name = marks.countedAs?.[column];
    if (!name) return valueFormatted;
    const text = t('records.countedAs', { name: keyLabel(column, name, locale) });
    return (
      <>
        <Icon className="merged-mark" icon="git-merge" size={11} title={text} htmlTitle={text} />
        {valueFormatted}
      </>
    );
  }
  if (!marks.outlier) return valueFormatted;
  const text = outlierText(marks.outlier, priceBasis, t, locale);
  return (
    <span className="outlier" title={text}>
      {column === 'date' && <Icon icon="flag" size={10} title={t('records.outlierFlag')} />}
      {valueFormatted}
    </span>
  );
}

/** Counts the selection's outliers, and narrows to them. */
export function OutliersButton() {
  const { t } = useTranslation();
  const { filter } = useScope();
  const rule = useOutlierRule();
  const editFilter = useFilterEdit();
  const { data, isStale } = useCall('outliers', filter.outliers ? null : { filter, ...rule, limit: 0 }, {
    quiet: true,
  });
  if (!data?.outliers || isStale) return null;
  return (
    <Button
      size="small"
      variant="minimal"
      intent="warning"
      icon="flag"
      text={t('records.outliers', { count: data.outliers })}
      title={t('filter.outliers.rule')}
      onClick={() => editFilter((current) => withOutliers(current, 'only', rule))}
    />
  );
}
