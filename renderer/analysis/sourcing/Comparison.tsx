import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { CRITERIA, type Candidate } from '../../../contract/analysis/indicators/index.ts';
import { CRITERION_LABELS, evidenceOf } from '../../../contract/analysis/indicators/reasons.ts';
import { indicatorWording } from '../../../contract/analysis/indicators/wording.ts';
import type { Found } from '../../../presentation/indicators/asking.ts';
import { formatNumber } from '../../client/format.ts';
import { useLocale } from '../../client/i18n.ts';
import { toggled, useCompared } from './address.ts';
import { CompanyLink, Meter, PriceCell, SizeLink, sizeMeasure } from './cells.tsx';

export function SideBySide({ found: { finding, question } }: { found: Found<'candidates'> }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const say = indicatorWording(question, locale);
  const [, setCompared] = useCompared();
  const columns = (question.only ?? []).map(({ name }) => ({
    name,
    row: finding.rows.find(({ asked }) => asked === name),
  }));
  const lines: [label: string, cell: (row: Candidate) => ReactNode, mark?: (row: Candidate) => number][] = [
    [
      say('score'),
      (row) => t('sourcing.scoreAndRank', { score: formatNumber(row.score), rank: row.rank }),
      (row) => row.score / 100,
    ],
    ...CRITERIA.map((criterion): (typeof lines)[number] => [
      CRITERION_LABELS[criterion][locale],
      (row) => evidenceOf(criterion, row, finding, locale),
      (row) => row.scores[criterion],
    ]),
    [say(sizeMeasure(finding)), (row) => <SizeLink row={row} ranking={finding} />],
    [say('price'), (row) => <PriceCell row={row} />],
    [say('firstSeen'), (row) => row.firstSeen],
  ];
  return (
    <table className="plain-table comparison" aria-label={t('sourcing.sideBySide')}>
      <thead>
        <tr>
          <td />
          {columns.map(({ name, row }) => (
            <th key={name} scope="col">
              <div className="compared-name">
                {row ? <CompanyLink row={row} ranking={finding} /> : name}
                <Button
                  size="small"
                  variant="minimal"
                  icon="cross"
                  aria-label={t('sourcing.dropOne', { company: name })}
                  onClick={() => setCompared((names) => toggled(names, name))}
                />
              </div>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {lines.map(([label, cell, mark], index) => {
          const best = mark && Math.max(...finding.rows.map(mark));
          return (
            <tr key={label}>
              <th scope="row">{label}</th>
              {columns.map(({ name, row }) => (
                <td
                  key={name}
                  className={row && mark && finding.rows.length > 1 && mark(row) === best ? 'best' : undefined}
                >
                  {row && mark && <Meter mark={mark(row)} />}
                  {row ? cell(row) : index === 0 && <span className="muted">{t('sourcing.notInMarket')}</span>}
                </td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
