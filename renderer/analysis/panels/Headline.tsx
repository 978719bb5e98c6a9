import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { growth } from '../../../contract/trade/figures.ts';
import { comparesWhole, type Answer } from '../../../presentation/panels/index.ts';
import { metricOf, type MetricName } from '../../../presentation/panels/metrics.ts';
import { HEADLINE_QUERY, headlineMetrics } from '../../../presentation/views/headline.ts';
import { formatCompact, formatNumber, formatPeriods, formatSpan, MISSING } from '../../client/format.ts';
import { useLocale } from '../../client/i18n.ts';
import { FailedState } from '../../ui/states.tsx';
import { useQuery, useScope } from './context.ts';
import { GrowthMark, LowCoverageMark } from './figure-marks.tsx';
import { FrameToolbar } from './PanelFrame.tsx';

const TEST_IDS = { valueUsd: 'value', weightKg: 'weight', quantity: 'quantity', price: 'price', records: 'records' };

const SHORT_PERIOD = 'YYYY-MM'.length;

interface TileProps {
  label: string;
  figure: ReactNode;
  detail?: ReactNode;
  /** Under a line: the change, or another remark. */
  footer?: ReactNode;
  /** Small buttons in its corner. */
  actions?: ReactNode;
}

export function Tile({ label, figure, detail, footer, actions }: TileProps) {
  return (
    <div className="tile panel" role="group" aria-label={label}>
      <span className="tile-label ellipsis">{label}</span>
      <strong className="ellipsis">{figure}</strong>
      <span className="tile-detail ellipsis">{detail}</span>
      <span className="tile-footer ellipsis">{footer}</span>
      {actions && <span className="tile-actions">{actions}</span>}
    </div>
  );
}

function MetricTile({ name, answer }: { name: MetricName; answer: Answer }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { total, totalChange } = answer.result;
  const metric = metricOf(name, answer, locale);
  const value = metric.read(total);
  const exact = (
    <span data-testid={`figure-${TEST_IDS[name]}`} title={metric.format(value)}>
      {metric.brief(value)}
    </span>
  );
  const change = growth(totalChange, name);
  const periods = formatPeriods(totalChange?.periods ?? []);
  // A run of months has no room here. The view names it, if it is the whole selection.
  const isNamed = periods.length <= SHORT_PERIOD || !comparesWhole(answer.result);
  const footer = change !== null && (
    <span title={t('views.changeExplained', { periods })} data-testid={`change-${TEST_IDS[name]}`}>
      <GrowthMark growth={change} /> {isNamed ? t('views.changeIn', { periods }) : t('views.yearOnYear')}
    </span>
  );
  const shared = { label: metric.title, footer };
  if (name === 'records')
    return <Tile {...shared} figure={exact} detail={formatSpan(total.firstSeen, total.lastSeen)} />;
  if (value === null) return <Tile {...shared} figure={exact} detail={t('views.notInData')} />;
  const isWeak = metric.isWeak(total);
  const coverage = (
    <span data-testid={name === 'price' ? 'figure-coverage' : `coverage-${TEST_IDS[name]}`}>
      {isWeak && <LowCoverageMark />}
      {metric.coverage(total)}
    </span>
  );
  if (name === 'price') return <Tile {...shared} figure={exact} detail={coverage} />;
  const detail = (
    <>
      {isWeak && footer && <LowCoverageMark />}
      {exact}
    </>
  );
  return (
    <Tile {...shared} figure={formatCompact(value, locale)} detail={detail} footer={footer || (isWeak && coverage)} />
  );
}

function ReachTile({ answer }: { answer: Answer }) {
  const { t } = useTranslation();
  const { partners, companies } = answer.result.rows[0] ?? {};
  return (
    <Tile
      label={t('views.partnerCount')}
      figure={<span data-testid="figure-partners">{partners ? formatNumber(partners) : MISSING}</span>}
      detail={companies ? t('views.traderCount', { count: companies }) : !partners && t('views.notInData')}
    />
  );
}

/** The selection's totals, each with its change on the year before. `children` replace the last tile, and `more` follow it. */
export function Headline({ children, more }: { children?: ReactNode; more?: ReactNode }) {
  const { t } = useTranslation();
  const { total } = useScope().selection;
  const { answer, busy, failure, refetch } = useQuery(HEADLINE_QUERY);
  if (failure) return <FailedState failure={failure} onRetry={refetch} />;
  return (
    <section className="headline" aria-label={t('views.headline')} aria-busy={busy || !answer}>
      {headlineMetrics(total).map((name) =>
        answer ? (
          <MetricTile key={name} name={name} answer={answer} />
        ) : (
          <Tile key={name} label={t(`views.metrics.${name}`)} figure={null} />
        ),
      )}
      {children ?? (answer ? <ReachTile answer={answer} /> : <Tile label={t('views.partnerCount')} figure={null} />)}
      {more}
      <FrameToolbar />
    </section>
  );
}
