import { useTranslation } from 'react-i18next';
import type { HeldProduct } from '../../../../contract/analysis/views/index.ts';
import { growth, rankingAmount } from '../../../../contract/trade/figures.ts';
import { keyLabel, NOT_STATED } from '../../../../contract/trade/labels.ts';
import { periodOfDate } from '../../../../contract/trade/periods.ts';
import { codeName } from '../../../../contract/trade/code-names.ts';
import { metricOf } from '../../../../presentation/panels/index.ts';
import { useViewAddress } from '../../../client/filter/index.ts';
import { formatCompact, formatPeriods, formatSpan } from '../../../client/format.ts';
import { useLocale } from '../../../client/i18n.ts';
import { AppLink } from '../../../client/navigation.tsx';
import { LinkButton } from '../../../ui/LinkButton.tsx';
import { ExportRecordsButton } from '../../exports/index.ts';
import { GrowthMark, useScope } from '../../panels/index.ts';
import { Sparkline } from './Sparkline.tsx';

export function ProductCard({ product, currency }: { product: HeldProduct; currency?: string }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const addressOf = useViewAddress();
  const scope = useScope();
  const { hs4, name, figures, change, reporters, flows, trend } = product;
  const filter = { ...scope.filter, include: { ...scope.filter.include, ...product.filter.include } };
  const named = codeName(hs4, name, locale) ?? name;
  const title = named ?? (hs4 ? t('views.hsCode', { code: hs4 }) : NOT_STATED[locale]);
  const amount = rankingAmount(figures);
  const metric = metricOf(
    amount,
    { query: { currency }, result: { rows: [], others: null, total: figures, groupCount: 0 } },
    locale,
  );
  const { firstSeen, lastSeen } = figures;
  const periods = change && formatPeriods(change.periods);
  const markets = [
    flows.map((flow) => keyLabel('flow', flow, locale)).join('/'),
    reporters.map((key) => keyLabel('reporter', key, locale)).join(t('common.listSeparator')),
  ]
    .filter(Boolean)
    .join(' · ');
  return (
    <article className="product panel" aria-label={title}>
      <header>
        <h2 className="ellipsis" title={title}>
          <AppLink to={addressOf('trend', { filter })}>{title}</AppLink>
        </h2>
        {hs4 && named && <span className="badge">{t('views.hsCode', { code: hs4 })}</span>}
      </header>
      <p className="muted ellipsis" title={markets}>
        {markets}
      </p>
      <p className="product-figure">
        <strong title={metric.format(metric.read(figures))}>{formatCompact(metric.read(figures), locale)}</strong>
        <span className="muted">{metric.unit || metric.label}</span>
        {periods && (
          <span title={t('views.changeExplained', { periods })}>
            <GrowthMark growth={growth(change, amount)} />
          </span>
        )}
      </p>
      <Sparkline trend={trend} label={t('views.trendOf', { metric: metric.label })} />
      <footer>
        <span className="muted ellipsis">
          {formatSpan(firstSeen && periodOfDate(firstSeen), lastSeen && periodOfDate(lastSeen))}
        </span>
        <LinkButton
          to={addressOf('records', { filter })}
          size="small"
          variant="minimal"
          title={t('views.showRecords')}
          text={t('common.records', { count: figures.records })}
        />
        <ExportRecordsButton filter={filter} units={{ priceBasis: scope.priceBasis, currency }} compact />
      </footer>
    </article>
  );
}
