import { Button, Checkbox } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { reasonFor } from '../../../contract/analysis/indicators/reasons.ts';
import { indicatorWording } from '../../../contract/analysis/indicators/wording.ts';
import { MAX_COMPARED, type Shortlist } from '../../../contract/analysis/sourcing/index.ts';
import { FIELD_LABELS } from '../../../contract/trade/labels.ts';
import { submitCall, useAction } from '../../client/api/index.ts';
import { useViewAddress } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { Confirm } from '../../ui/Confirm.tsx';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Panel } from '../../ui/Page.tsx';
import { FailedState } from '../../ui/states.tsx';
import { Note } from '../companies/index.ts';
import { useFilterCaption } from '../filter-bar/index.ts';
import { IndicatorActions, useFinding } from '../indicators/index.ts';
import { comparedText, toggled } from './address.ts';
import { CompanyLink, GapCell, SizeLink, sizeMeasure } from './cells.tsx';
import { NameDialog } from './NameDialog.tsx';

type Dialog = { kind: 'rename' | 'delete' } | { kind: 'remove'; company: string };

/** A shortlist's companies with their notes, and their figures in its market as the records stand now. */
export function ShortlistPanel({ list: { id, name, role, filter, companies } }: { list: Shortlist }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const say = indicatorWording({ priceBasis: 'kg' }, locale);
  const addressOf = useViewAddress();
  const caption = useFilterCaption(filter);
  const remove = useAction('removeFromShortlist');
  const [dialog, setDialog] = useState<Dialog>();
  const [ticked, setTicked] = useState<string[]>([]);
  const figures = useFinding('candidates', companies.length > 0 ? { filter, by: role, only: companies } : null);
  const { finding, question } = figures.answer ?? {};
  const names = companies.map((company) => company.name);
  const chosen = ticked.filter((company) => names.includes(company));
  const compared = chosen.length > 0 ? chosen : names.slice(0, MAX_COMPARED);
  const close = (): void => setDialog(undefined);

  return (
    <Panel
      title={name}
      hint={[t(`sourcing.roles.${role}`), caption].filter(Boolean).join(' · ')}
      actions={
        <>
          <LinkButton
            size="small"
            icon="comparison"
            text={companies.length > 0 ? t('sourcing.compare') : t('sourcing.title')}
            to={addressOf('sourcing', { filter, params: { side: role, compare: comparedText(compared) } })}
          />
          <IndicatorActions indicator={figures} subject={name} />
          <Button
            size="small"
            variant="minimal"
            icon="edit"
            title={t('sourcing.rename')}
            onClick={() => setDialog({ kind: 'rename' })}
          />
          <Button
            size="small"
            variant="minimal"
            icon="trash"
            title={t('sourcing.deleteList')}
            onClick={() => setDialog({ kind: 'delete' })}
          />
        </>
      }
    >
      {figures.failure && <FailedState failure={figures.failure} onRetry={figures.refetch} />}
      {companies.length === 0 ? (
        <p className="state muted">{t('sourcing.emptyList')}</p>
      ) : (
        <div className="shortlisted">
          <table
            className="plain-table worded-table candidates"
            aria-label={name}
            aria-busy={!finding && !figures.failure}
          >
            <thead>
              <tr>
                <th scope="col">{t('sourcing.compare')}</th>
                <th scope="col">{FIELD_LABELS.company[locale]}</th>
                {[say('rank'), say(finding ? sizeMeasure(finding) : 'valueUsd'), say('priceGap')].map((header) => (
                  <th key={header} scope="col" className="number">
                    {header}
                  </th>
                ))}
                <th scope="col" className="words">
                  {say('note')}
                </th>
                <td />
              </tr>
            </thead>
            <tbody>
              {companies.map(({ name: company, note }) => {
                const row = finding?.rows.find(({ asked }) => asked === company);
                const known = row && finding && { row, ranking: finding };
                return (
                  <tr key={company}>
                    <td>
                      <Checkbox
                        aria-label={t('sourcing.compareOne', { company })}
                        checked={chosen.includes(company)}
                        disabled={chosen.length >= MAX_COMPARED && !chosen.includes(company)}
                        onChange={() => setTicked(toggled(chosen, company))}
                      />
                    </td>
                    <td className="candidate">
                      {known ? <CompanyLink {...known} /> : company}
                      {question && (
                        <small>
                          {known
                            ? reasonFor(known.row, known.ranking, question.weights, locale)
                            : t('sourcing.notInMarket')}
                        </small>
                      )}
                    </td>
                    <td className="number">{row?.rank}</td>
                    <td className="number">{known && <SizeLink {...known} />}</td>
                    <td className="number">{row && <GapCell row={row} />}</td>
                    <td className="words note">
                      <Note
                        company={company}
                        saved={note}
                        save={(typed) => submitCall('saveShortlistNote', { id, company, note: typed })}
                      />
                    </td>
                    <td className="row-actions">
                      <Button
                        size="small"
                        variant="minimal"
                        icon="cross"
                        aria-label={t('sourcing.removeOne', { company })}
                        onClick={() =>
                          note ? setDialog({ kind: 'remove', company }) : void remove.run({ id, company })
                        }
                      />
                    </td>
                  </tr>
                );
              })}
            </tbody>
          </table>
        </div>
      )}
      {dialog?.kind === 'rename' && (
        <NameDialog
          title={t('sourcing.rename')}
          initial={name}
          save={(typed) => submitCall('renameShortlist', { id, name: typed })}
          onClose={close}
        />
      )}
      {dialog?.kind === 'delete' && (
        <Confirm
          title={t('sourcing.deleteList')}
          explanation={t('sourcing.deleteExplained', { list: name })}
          run={() => submitCall('deleteShortlist', { id })}
          onClose={close}
        />
      )}
      {dialog?.kind === 'remove' && (
        <Confirm
          title={t('sourcing.remove')}
          explanation={t('sourcing.removeExplained', { company: dialog.company })}
          run={() => submitCall('removeFromShortlist', { id, company: dialog.company })}
          onClose={close}
        />
      )}
    </Panel>
  );
}
