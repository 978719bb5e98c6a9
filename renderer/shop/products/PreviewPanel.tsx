import { Icon, Tab, Tabs } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { marketLabel, type Market } from '../../../contract/shop/orders/index.ts';
import type { Preview } from '../../../contract/shop/products/index.ts';
import { dimensionSchema } from '../../../contract/trade/fields.ts';
import { FIELD_LABELS, keyLabel } from '../../../contract/trade/labels.ts';
import { codeName } from '../../../contract/trade/code-names.ts';
import { useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { BarsOverTime } from '../../ui/chart/index.ts';
import { formatPercent, MISSING } from '../../client/format.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Panel } from '../../ui/Page.tsx';
import { tabPanel } from '../../ui/tab-panel.ts';

const TEXT_FIELDS = ['month', 'hs', 'partner', 'transport', 'exporter', 'importer'] as const;
const NUMBER_FIELDS = ['weightKg', 'priceUsdPerKg'] as const;

function Masked() {
  const { t } = useTranslation();
  return (
    <span className="masked">
      <Icon icon="lock" size={10} title={t('shop.preview.masked')} />
    </span>
  );
}

function Trend({ preview: { months } }: { preview: Preview }) {
  const { t } = useTranslation();
  const measure = months.every(({ level }) => level !== null) ? 'level' : 'records';
  return (
    <BarsOverTime
      label={t(`shop.preview.${measure}`)}
      timeLabel={t('shop.period')}
      bars={months.map((month) => ({ key: month.period, amount: month[measure] }))}
    />
  );
}

function Rows({ preview: { rows } }: { preview: Preview }) {
  const locale = useLocale();
  return (
    <div className="plain-table-scroll">
      <table className="plain-table">
        <thead>
          <tr>
            {TEXT_FIELDS.map((field) => (
              <th key={field}>{FIELD_LABELS[field][locale]}</th>
            ))}
            {NUMBER_FIELDS.map((field) => (
              <th key={field} className="number">
                {FIELD_LABELS[field][locale]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ period, hs, partner, transport }, index) => (
            <tr key={index}>
              <td>{period}</td>
              <td title={codeName(hs, null, locale)}>{hs ?? MISSING}</td>
              <td>{partner ? keyLabel('partner', partner, locale) : MISSING}</td>
              <td>{transport ? keyLabel('transport', transport, locale) : MISSING}</td>
              <td>
                <Masked />
              </td>
              <td>
                <Masked />
              </td>
              <td className="number">
                <Masked />
              </td>
              <td className="number">
                <Masked />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Shares({ rows, caption }: { rows: { label?: string; share: number }[]; caption: string }) {
  return (
    <div className="shares">
      <p className="muted">{caption}</p>
      {rows.map(({ label, share }, index) => (
        <div key={index}>
          <span>{label ?? <Masked />}</span>
          <meter value={share} aria-label={label ?? String(index + 1)} />
          <span className="number">{formatPercent(share, 0)}</span>
        </div>
      ))}
    </div>
  );
}

function Traders({ preview: { traders } }: { preview: Preview }) {
  const { t } = useTranslation();
  return (
    <Shares
      caption={t(traders.topShares.length > 0 ? 'shop.preview.traderShares' : 'shop.preview.traderCount', {
        count: traders.count,
      })}
      rows={traders.topShares.map((share) => ({ share }))}
    />
  );
}

function Fields({ preview: { fields } }: { preview: Preview }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const labelOf = (field: string): string => {
    const known = dimensionSchema.safeParse(field).data;
    return known ? FIELD_LABELS[known][locale] : field;
  };
  return (
    <Shares
      caption={t('shop.preview.fieldsExplained')}
      rows={fields.map(({ field, share }) => ({ label: labelOf(field), share }))}
    />
  );
}

const VIEWS = { trend: Trend, rows: Rows, traders: Traders, fields: Fields };
type ViewName = keyof typeof VIEWS;

export function PreviewPanel({ productId, market }: { productId: number; market: Market }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [shown, show] = useState<ViewName>('trend');
  const preview = useCall(
    'productPreview',
    { productId, regionId: market.regionId ?? undefined, ieType: market.ieType },
    { quiet: true },
  );
  const View = VIEWS[shown];
  return (
    <Panel
      className="preview"
      title={t('shop.preview.title')}
      hint={marketLabel(market, locale)}
      busy={preview.isStale}
      footer={t('shop.preview.masked')}
    >
      <Tabs id="preview" selectedTabId={shown} onChange={(id) => show(id as ViewName)}>
        {(Object.keys(VIEWS) as ViewName[]).map((name) => (
          <Tab key={name} id={name} title={t(`shop.preview.${name}`)} />
        ))}
      </Tabs>
      <div className="preview-view" {...tabPanel('preview', shown)}>
        <Loaded call={preview}>{(data) => <View preview={data} />}</Loaded>
      </div>
    </Panel>
  );
}
