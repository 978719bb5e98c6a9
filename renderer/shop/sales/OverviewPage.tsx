import { useTranslation } from 'react-i18next';
import { methodLabel } from '../../../contract/shop/orders/index.ts';
import type { Overview } from '../../../contract/shop/orders/office.ts';
import { useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink } from '../../client/navigation.tsx';
import { BarsOverTime } from '../../ui/chart/index.ts';
import { formatCurrency, formatNumber } from '../../client/format.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { useListQuery } from '../../ui/Pager.tsx';
import { Switcher } from '../../ui/Switcher.tsx';

const SPANS = ['7', '30', '90', '365'] as const;
const MONEY = ['received', 'refunded', 'chargedBack', 'disputed'] as const;
const QUEUES = [
  { key: 'payments', path: '/admin/payment?status=attention' },
  { key: 'disputes', path: '/admin/payment?status=disputed' },
  { key: 'transfers', path: '/admin/order?status=pending&payType=offline' },
  { key: 'deliveries', path: '/admin/order?deliveryStatus=inProgress' },
  { key: 'trials', path: '/admin/trial?status=pending' },
  { key: 'losses', path: '/admin/entitlement?recordsLost=true' },
] as const;

function Figures({ title, headers, rows }: { title: string; headers: string[]; rows: string[][] }) {
  return (
    <Panel title={title}>
      <table className="plain-table">
        <thead>
          <tr>
            <td />
            {headers.map((header) => (
              <th key={header} className="number">
                {header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...figures]) => (
            <tr key={name}>
              <td className="ellipsis">{name}</td>
              {figures.map((figure, index) => (
                <td key={index} className="number">
                  {figure}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Panel>
  );
}

function Sales({ overview: { total, byDay, byProduct, byMethod, money, waiting } }: { overview: Overview }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const sold = ({ orders, cny }: Overview['total']): string[] => [
    formatNumber(orders),
    formatCurrency(cny, 'CNY', locale),
  ];
  const headers = [t('sales.orders'), t('sales.revenue')];
  return (
    <>
      <div className="sales-tiles">
        {sold(total).map((figure, index) => (
          <div key={index} className="panel">
            <span className="muted">{headers[index]}</span>
            <b>{figure}</b>
          </div>
        ))}
        {QUEUES.map(({ key, path }) => (
          <div key={key} className="panel" data-waiting={waiting[key] > 0 || undefined}>
            <AppLink to={path}>{t(`sales.waiting.${key}`)}</AppLink>
            <b>{formatNumber(waiting[key])}</b>
          </div>
        ))}
      </div>
      <Panel className="sales-chart" title={t('sales.byDay')} hint={t('sales.method')}>
        <BarsOverTime
          label={t('sales.revenue')}
          timeLabel={t('sales.day')}
          bars={byDay.map(({ day, cny }) => ({ key: day, amount: cny / 100 }))}
        />
      </Panel>
      <div className="sales-tables">
        <Figures
          title={t('sales.byProduct')}
          headers={headers}
          rows={byProduct.map((row) => [row.title[locale], ...sold(row)])}
        />
        <Figures
          title={t('orders.method')}
          headers={headers}
          rows={byMethod.map((row) => [row.payType ? methodLabel(row.payType)[locale] : t('sales.free'), ...sold(row)])}
        />
        <Figures
          title={t('sales.money')}
          headers={MONEY.map((name) => t(`orders.${name}`))}
          rows={money.map((row) => [row.currency, ...MONEY.map((name) => formatNumber(row[name] / 100, 2))])}
        />
      </div>
    </>
  );
}

export function OverviewPage() {
  const { t } = useTranslation();
  const [query, change] = useListQuery();
  const days = SPANS.find((one) => one === query.get('days')) ?? '30';
  const call = useCall('salesOverview', { days: Number(days) }, { quiet: true });
  const spans = (
    <Switcher
      label={t('shop.period')}
      options={SPANS}
      labelOf={(one) => t('profile.tokens.days', { days: one })}
      value={days}
      onChange={(one) => change({ days: one })}
    />
  );
  return (
    <Page title={t('sales.title')} actions={spans}>
      <Loaded call={call}>{(overview) => <Sales overview={overview} />}</Loaded>
    </Page>
  );
}
