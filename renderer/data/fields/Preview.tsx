import { Button, Callout } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { FieldPreview } from '../../../contract/data/fields/index.ts';
import { nameIn, refsAmong, refTo } from '../../../contract/trade/field-refs.ts';
import { FIELD_NAMES } from '../../../contract/trade/fields.ts';
import { FIELD_LABELS, fieldLabel, keyLabel, NOT_STATED } from '../../../contract/trade/labels.ts';
import type { Figures, Group } from '../../../contract/trade/query.ts';
import { failureText } from '../../client/failure.ts';
import { formatNumber, formatPercent, formatPrice, MISSING } from '../../client/format.ts';
import { useLocale } from '../../client/i18n.ts';
import { Panel } from '../../ui/Page.tsx';
import { EmptyState, LoadingState } from '../../ui/states.tsx';
import { GroupTable, ValueCell } from './GroupTable.tsx';
import type { PreviewState } from './use-preview.ts';
import { typeText } from './wording.ts';

/** What an editor adds to the descriptions that the preview shows. */
interface Descriptions {
  showMiss?: (text: string) => ReactNode;
  showSample?: (text: string) => ReactNode;
}

type Shown = Descriptions & { preview: FieldPreview };

function Facts({ facts }: { facts: [name: string, text: string][] }) {
  return (
    <dl className="field-facts">
      {facts.map(([name, text]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}

function MeasurePreview({ preview: { field, ref, total, values } }: Shown) {
  const { t } = useTranslation();
  const locale = useLocale();
  const figureOf = ({ measures }: Figures): string =>
    measures?.[ref]?.mixed ? t('fields.preview.mixed') : formatPrice(measures?.[ref]?.value);
  const coverageOf = ({ measures }: Figures): string => formatPercent(measures?.[ref]?.coverage);
  return (
    <>
      <Facts
        facts={[
          [t('fields.type'), typeText(field, locale)],
          [t('fields.preview.overall'), figureOf(total)],
          [t('fields.preview.coverage'), coverageOf(total)],
        ]}
      />
      <table className="plain-table field-rows" aria-label={t('fields.preview.byYear')}>
        <thead>
          <tr>
            <th>{FIELD_LABELS.year[locale]}</th>
            <th className="number">{t('fields.preview.result')}</th>
            <th className="number">{t('fields.preview.coverage')}</th>
            <th className="number">{FIELD_LABELS.valueUsd[locale]}</th>
          </tr>
        </thead>
        <tbody>
          {values.map(({ keys: [year], figures }) => (
            <tr key={year}>
              <td>{year}</td>
              <td className="number field-result">{figureOf(figures)}</td>
              <td className="number">{coverageOf(figures)}</td>
              <ValueCell valueUsd={figures.valueUsd} />
            </tr>
          ))}
        </tbody>
      </table>
      <p className="field-note">{t('fields.preview.coverageExplained')}</p>
    </>
  );
}

/** Every row shows these anyway. */
const ALWAYS_SHOWN = ['description', 'valueUsd'].map(refTo);

function Samples({ preview: { ref, samples }, showSample = (text) => text }: Shown) {
  const { t } = useTranslation();
  const locale = useLocale();
  const inputs = refsAmong(samples[0]?.fields).filter((own) => own !== ref && !ALWAYS_SHOWN.includes(own));
  const columns = [...inputs, ref].map((own) => {
    const numbers = samples.map(({ fields }) => fields?.[own]).filter((value) => typeof value === 'number');
    const format = numbers.every(Number.isInteger) ? formatNumber : formatPrice;
    return { own, format, className: numbers.length > 0 ? 'number' : '' };
  });
  return (
    <table className="plain-table field-rows" aria-label={t('fields.preview.samples')}>
      <thead>
        <tr>
          <th>{t('fields.preview.samples')}</th>
          {columns.map(({ own, className }) => (
            <th key={own} className={className}>
              {own === ref ? t('fields.preview.result') : fieldLabel(own, locale)}
            </th>
          ))}
          <th className="number">{FIELD_LABELS.valueUsd[locale]}</th>
        </tr>
      </thead>
      <tbody>
        {samples.map(({ id, description, product, hs, valueUsd, fields }) => {
          const text = description ?? product;
          return (
            <tr key={id}>
              <td>{text === null ? (hs ?? MISSING) : showSample(text)}</td>
              {columns.map(({ own, format, className }) => {
                const value = fields?.[own] ?? MISSING;
                return (
                  <td key={own} className={own === ref ? `${className} field-result` : className} title={String(value)}>
                    {typeof value === 'number' ? format(value) : value}
                  </td>
                );
              })}
              <ValueCell valueUsd={valueUsd} />
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function ValuePreview(shown: Shown) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { preview, showMiss, showSample } = shown;
  const { field, total, missed, misses, values } = preview;
  const on = field.definition?.kind === 'lookup' ? refTo(field.definition.on) : undefined;
  const showKeys = (keys: Group['keys']): ReactNode => {
    const key = keys.find((own) => own !== null);
    if (key === undefined) return <span className="muted">{NOT_STATED[locale]}</span>;
    if (on) return keyLabel(FIELD_NAMES.find((name) => name === nameIn(on)) ?? on, key, locale);
    return showMiss?.(key) ?? key;
  };
  const missTitle = on ? t('fields.preview.unmatched') : t('fields.preview.misses');
  const missTable = <GroupTable title={missTitle} groups={misses} show={showKeys} />;
  const valueTable = field.type !== 'number' && (
    <GroupTable title={t('fields.preview.values')} groups={values} show={([key]) => key} />
  );
  // Where the user works down the misses, they come first.
  const areMissesFirst = on !== undefined || showMiss !== undefined;
  return (
    <>
      <Facts
        facts={[
          [t('fields.type'), typeText(field, locale)],
          [t('fields.preview.ofRecords'), formatPercent(1 - missed.records / total.records)],
          [
            t('fields.preview.ofValue'),
            formatPercent(total.valueUsd ? 1 - (missed.valueUsd ?? 0) / total.valueUsd : null),
          ],
        ]}
      />
      {areMissesFirst && <div className={showSample && 'field-misses'}>{missTable}</div>}
      {showSample ? <Samples {...shown} /> : valueTable}
      {showSample ? valueTable : <Samples {...shown} />}
      {!areMissesFirst && missTable}
    </>
  );
}

interface PreviewProps extends Descriptions {
  state: PreviewState;
  /** The editor shows the failure itself, at its place. */
  isFailureShown?: boolean;
  /** Shown while there is nothing to preview. */
  children?: ReactNode;
}

/** What the draft gives on the records of the page's filter. */
export function Preview({ state, isFailureShown, children, ...descriptions }: PreviewProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { preview, failure, isBusy, retry } = state;
  const Body = preview?.field.type === 'measure' ? MeasurePreview : ValuePreview;
  return (
    <Panel
      className="field-preview"
      title={t('fields.preview.title')}
      hint={preview && t('common.records', { count: preview.total.records })}
      busy={isBusy}
    >
      {failure && !isFailureShown && (
        <Callout compact role="alert" intent="danger">
          {failureText(failure, locale)}{' '}
          <Button variant="minimal" size="small" text={t('common.retry')} onClick={retry} />
        </Callout>
      )}
      {!preview && (isBusy ? <LoadingState /> : children)}
      {preview?.total.records === 0 && <NoRecords />}
      {preview && preview.total.records > 0 && (
        <div className="field-results" data-outdated={failure !== undefined}>
          <Body preview={preview} {...descriptions} />
        </div>
      )}
    </Panel>
  );
}

export function NoRecords() {
  const { t } = useTranslation();
  return <EmptyState icon="search" title={t('fields.preview.none')} description={t('fields.preview.noneAdvice')} />;
}
