import { Callout, Radio, RadioGroup } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { overlapChoiceSchema, type Overlap, type OverlapChoice } from '../../../contract/imports/index.ts';
import { countryName } from '../../../contract/trade/labels.ts';
import { translateMessage, useLocale } from '../../app/i18n.ts';
import { formatMoney, formatNumber } from '../../ui/format.ts';
import { settleOverlap } from './wizard.ts';

export function OverlapQuestion({ overlap, choice }: { overlap: Overlap; choice: OverlapChoice | undefined }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const list = (names: string[]): string => new Intl.ListFormat(locale).format(names);
  const { periods, vanishingPartners, vanishingCompanies, cannotReplace } = overlap;
  return (
    <Callout
      compact
      intent={choice ? 'primary' : 'warning'}
      icon="intersection"
      className="import-callout"
      data-testid="import-overlap"
    >
      <p>{t('imports.overlap.question', { files: list(overlap.files), others: list(overlap.overlappedFiles) })}</p>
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
          {vanishingCompanies.length > 0 && (
            <p className="import-vanishing" tabIndex={0}>
              {t('imports.overlap.companies', { names: list(vanishingCompanies) })}
            </p>
          )}
        </div>
        <div className="plain-table-scroll panel">
          <table className="plain-table">
            <thead>
              <tr>
                <th>{t('imports.overlap.period')}</th>
                <th className="number">{t('imports.overlap.recordsRemoved')}</th>
                <th className="number">{t('imports.overlap.recordsAdded')}</th>
                <th className="number">{t('imports.overlap.valueRemoved')}</th>
                <th className="number">{t('imports.overlap.valueAdded')}</th>
              </tr>
            </thead>
            <tbody>
              {periods.map(({ period, removed, added }) => (
                <tr key={period}>
                  <td>{period}</td>
                  <td className="number">{formatNumber(removed.records)}</td>
                  <td className="number">{formatNumber(added.records)}</td>
                  <td className="number">{formatMoney(removed.valueUsd)}</td>
                  <td className="number">{formatMoney(added.valueUsd)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </div>
    </Callout>
  );
}
