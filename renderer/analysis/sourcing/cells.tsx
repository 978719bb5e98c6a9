import { useTranslation } from 'react-i18next';
import type { Candidate, Finding } from '../../../contract/analysis/indicators/index.ts';
import { MEASURE_KINDS, ofGroup } from '../../../contract/analysis/indicators/present.ts';
import { formatBrief, formatValue } from '../../../contract/analysis/indicators/table.ts';
import { MIN_COVERAGE } from '../../../contract/trade/figures.ts';
import { useViewAddress } from '../../client/filter/index.ts';
import { AppLink } from '../../client/navigation.tsx';
import { LowCoverageMark } from '../panels/index.ts';

export type Ranking = Finding<'candidates'>;

interface CellProps {
  row: Candidate;
  ranking: Ranking;
}

/** The amount that volume is shown in. */
export const sizeMeasure = ({ amount }: Ranking) => (amount === 'quantity' ? 'records' : amount);

export function CompanyLink({ row: { name }, ranking: { by, filter } }: CellProps) {
  const addressOf = useViewAddress();
  return <AppLink to={addressOf('company', { filter, params: { name, as: by } })}>{name}</AppLink>;
}

export function SizeLink({ row, ranking }: CellProps) {
  const { t } = useTranslation();
  const addressOf = useViewAddress();
  const measure = sizeMeasure(ranking);
  const largest = Math.max(...ranking.rows.map((one) => one[measure] ?? 0));
  return (
    <AppLink
      to={addressOf('records', { filter: ofGroup(ranking.filter, ranking.by, row.name) })}
      title={`${formatValue(row[measure], MEASURE_KINDS[measure])} · ${t('views.showRecords')}`}
      data-figure={row[measure]}
    >
      {formatBrief(row[measure], MEASURE_KINDS[measure], largest)}
    </AppLink>
  );
}

/** A mark from 0 to 1 as a bar. */
export function Meter({ mark }: { mark: number }) {
  return (
    <span className="meter" aria-hidden>
      <span style={{ width: `${mark * 100}%` }} />
    </span>
  );
}

export function PriceCell({ row: { price, priceCoverage } }: Pick<CellProps, 'row'>) {
  const { t } = useTranslation();
  return (
    <>
      {price !== null && (priceCoverage ?? 0) < MIN_COVERAGE && <LowCoverageMark />}
      {formatValue(price, 'price')}
      {price !== null && <small>{t('sourcing.covers', { share: formatValue(priceCoverage, 'share') })}</small>}
    </>
  );
}

export function GapCell({ row: { priceGap, comparedShare } }: Pick<CellProps, 'row'>) {
  const { t } = useTranslation();
  return (
    <>
      {formatValue(priceGap, 'growth')}
      {priceGap !== null && <small>{t('sourcing.compared', { share: formatValue(comparedShare, 'share') })}</small>}
    </>
  );
}
