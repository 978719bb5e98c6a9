import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { countryName } from '../../../contract/trade/labels.ts';
import type { NameKind } from '../../../contract/trade/merges.ts';
import { useAction, useCall, type Input } from '../../client/api/index.ts';
import { viewAddress } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink } from '../../client/navigation.tsx';
import { formatDateTime } from '../../client/format.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Panel } from '../../ui/Page.tsx';
import { Pager } from '../../ui/Pager.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { toast } from '../../client/toast.ts';
import { useListPage } from './paging.ts';

export function Merges({ kind, text }: { kind: NameKind; text: string }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { page, offset, limit } = useListPage();
  const call = useCall('nameMerges', { kind, text, offset, limit }, { quiet: true });
  const undoing = useAction('undoMerges');
  const isBusy = undoing.isRunning || call.isFetching;
  const undo = async (which: Input<'undoMerges'>): Promise<void> => {
    const done = await undoing.run(which);
    if (done) toast(t('names.undone', { count: done.merges }));
  };
  const shown = (target: string) =>
    kind === 'company' ? (
      <AppLink
        to={viewAddress('records', '', { filter: { include: { company: [target] } } })}
        title={t('views.showRecords')}
      >
        {target}
      </AppLink>
    ) : kind === 'country' ? (
      countryName(target, locale)
    ) : (
      target
    );
  const why = text ? 'noMatch' : 'noneMerged';
  return (
    <Panel
      title={t('names.lists.merged')}
      className="names-panel"
      hint={t('names.mergedHint')}
      busy={call.isStale}
      footer={call.data?.total ? <Pager page={page} total={call.data.total} /> : undefined}
    >
      <Loaded call={call}>
        {({ rows }) =>
          rows.length === 0 ? (
            <EmptyState icon="git-merge" title={t(`names.${why}.title`)} description={t(`names.${why}.advice`)} />
          ) : (
            <table className="plain-table merges" aria-label={t('names.lists.merged')}>
              <thead>
                <tr>
                  <th>{t('names.shownAs')}</th>
                  <th>{t('names.names')}</th>
                  <th>{t('names.when')}</th>
                  <td />
                </tr>
              </thead>
              <tbody>
                {rows.map(({ id, relation, target, names, step, inStep, createdAt }, place) => (
                  <tr key={id}>
                    <td>
                      {shown(target)} {relation === 'parent' && <span className="badge">{t('names.parent')}</span>}
                    </td>
                    <td>
                      {names.map((name) => (
                        <div key={name}>{name}</div>
                      ))}
                    </td>
                    <td className="muted">{formatDateTime(createdAt)}</td>
                    <td className="row-actions">
                      {inStep > 1 && rows[place - 1]?.step !== step && (
                        <Button
                          size="small"
                          variant="minimal"
                          text={t('names.undoStep', { merges: inStep })}
                          disabled={isBusy}
                          onClick={() => void undo({ step })}
                        />
                      )}
                      <Button
                        size="small"
                        variant="minimal"
                        icon="undo"
                        text={t('names.undo')}
                        disabled={isBusy}
                        onClick={() => void undo({ id })}
                      />
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
          )
        }
      </Loaded>
    </Panel>
  );
}
