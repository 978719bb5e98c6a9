import { Callout, Radio, RadioGroup } from '@blueprintjs/core';
import { Fragment } from 'react';
import { useTranslation } from 'react-i18next';
import { overlapChoiceSchema, type Overlap, type OverlapChoice } from '../../../contract/data/imports/index.ts';
import { countryName } from '../../../contract/trade/labels.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { formatMoney, formatNumber } from '../../client/format.ts';
import { settleOverlap } from './wizard.ts';

const FATES = ['removed', 'added', 'kept'] as const;

export function OverlapQuestion({ overlap, choice }: { overlap: Overlap; choice: OverlapChoice | undefined }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const list = (names: string[]): string => new Intl.ListFormat(locale).format(names);
  const { periods, vanishingPartners, vanishingGoods, vanishingCompanies, keptFiles, keptGoods, cannotReplace } =
    overlap;
  return (
    <Callout
      compact
      intent={choice ? 'primary' : 'warning'}
      icon="intersection"
      className="import-callout"
      data-testid="import-overlap"
    >
      <p>{translateMessage(overlap.message, locale)}</p>
      <div className="import-overlap">
        <div>
          <RadioGroup
            aria-label={t('imports.overlap.title')}
            selectedValue={choice ?? ''}
            onChange={(event) => settleOverlap(overlapChoiceSchema.parse(event.currentTarget.value))}
          >
            <Radio value="replace" label={t('imports.overlap.replace')} disabled={cannotReplace !== null} />
            <Radio value="add" label={t('imports.overlap.add')} />
          </RadioGroup>
          {cannotReplace && <p>{translateMessage(cannotReplace, locale)}</p>}
          {vanishingPartners.length > 0 && (
            <p>
              {t('imports.overlap.partners', { names: list(vanishingPartners.map((key) => countryName(key, locale))) })}
            </p>
          )}
          {vanishingGoods.length > 0 && (
            <p className="import-vanishing" tabIndex={0}>
              {t('imports.overlap.goods', { names: list(vanishingGoods) })}
            </p>
          )}
          {vanishingCompanies.length > 0 && (
            <p className="import-vanishing" tabIndex={0}>
              {t('imports.overlap.companies', { names: list(vanishingCompanies) })}
            </p>
          )}
          {keptFiles.length > 0 && (
            <p className="import-vanishing" tabIndex={0}>
              {t(keptGoods.length > 0 ? 'imports.overlap.keptGoods' : 'imports.overlap.keptOf', {
                files: list(keptFiles),
                names: list(keptGoods),
              })}
            </p>
          )}
          <p>{t('imports.overlap.untouched')}</p>
        </div>
        <div className="plain-table-scroll panel">
          <table className="plain-table">
            <thead>
              <tr>
                <th>{t('imports.overlap.period')}</th>
                {FATES.map((fate) => (
                  <Fragment key={fate}>
                    <th className="number">{t(`imports.overlap.${fate}`)}</th>
                    <th className="number">{t('imports.overlap.value')}</th>
                  </Fragment>
                ))}
              </tr>
            </thead>
            <tbody>
              {periods.map((row) => (
                <tr key={row.period}>
                  <td>{row.period}</td>
                  {FATES.map((fate) => (
                    <Fragment key={fate}>
                      <td className="number">{formatNumber(row[fate].records)}</td>
                      <td className="number">{formatMoney(row[fate].valueUsd)}</td>
                    </Fragment>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </div>
    </Callout>
  );
}
