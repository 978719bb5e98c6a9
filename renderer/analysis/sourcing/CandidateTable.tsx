import { Checkbox } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { reasonFor } from '../../../contract/analysis/indicators/reasons.ts';
import { formatValue } from '../../../contract/analysis/indicators/table.ts';
import { indicatorWording } from '../../../contract/analysis/indicators/wording.ts';
import { MAX_COMPARED } from '../../../contract/analysis/sourcing/index.ts';
import { FIELD_LABELS } from '../../../contract/trade/labels.ts';
import type { Found } from '../../../presentation/indicators/asking.ts';
import { useCall } from '../../client/api/index.ts';
import { formatNumber } from '../../client/format.ts';
import { useLocale } from '../../client/i18n.ts';
import { toggled, useCompared } from './address.ts';
import { CompanyLink, GapCell, Meter, PriceCell, SizeLink, sizeMeasure } from './cells.tsx';
import { ShortlistButton } from './ShortlistButton.tsx';

export function CandidateTable({ found: { finding, question } }: { found: Found<'candidates'> }) {
  const lists = useCall('shortlists', {}).data ?? [];
  const { t } = useTranslation();
  const locale = useLocale();
  const say = indicatorWording(question, locale);
  const [compared, setCompared] = useCompared();
  const { by, periods, rows } = finding;
  const figures = [
    say('score'),
    say(sizeMeasure(finding)),
    say('price'),
    say('priceGap'),
    say(`${finding.step}sActive`, { periods }),
    say(by === 'importer' ? 'suppliers' : 'customers'),
    say('lastSeen'),
  ];
  return (
    <div className="plain-table-scroll">
      <table className="plain-table worded-table candidates" aria-label={t(`sourcing.roles.${by}`)}>
        <thead>
          <tr>
            <th scope="col">{t('sourcing.compare')}</th>
            <th scope="col" className="number">
              {say('rank')}
            </th>
            <th scope="col">{FIELD_LABELS.company[locale]}</th>
            {figures.map((header) => (
              <th key={header} scope="col" className="number">
                {header}
              </th>
            ))}
            <th scope="col" className="number">
              {t('sourcing.shortlist')}
            </th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.name} aria-current={compared.includes(row.name) || undefined}>
              <td>
                <Checkbox
                  aria-label={t('sourcing.compareOne', { company: row.name })}
                  checked={compared.includes(row.name)}
                  disabled={compared.length >= MAX_COMPARED && !compared.includes(row.name)}
                  onChange={() => setCompared((names) => toggled(names, row.name))}
                />
              </td>
              <td className="number">{row.rank}</td>
              <td className="candidate">
                <CompanyLink row={row} ranking={finding} />
                <small>{reasonFor(row, finding, question.weights, locale)}</small>
              </td>
              <td className="number">
                <strong>{formatNumber(row.score)}</strong>
                <Meter mark={row.score / 100} />
              </td>
              <td className="number">
                <SizeLink row={row} ranking={finding} />
                <small>{formatValue(row.share, 'share')}</small>
              </td>
              <td className="number">
                <PriceCell row={row} />
              </td>
              <td className="number">
                <GapCell row={row} />
              </td>
              <td className="number">{row.activePeriods}</td>
              <td className="number">{formatNumber(row.partners || null)}</td>
              <td className="number">{row.lastSeen}</td>
              <td className="row-actions">
                <ShortlistButton companies={[row.name]} role={by} lists={lists} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
