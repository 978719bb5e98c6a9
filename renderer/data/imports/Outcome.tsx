import { Button, Callout } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import type { ImportReport } from '../../../contract/data/imports/index.ts';
import { viewAddress, type ViewName } from '../../client/filter/index.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { EcbOffer } from '../ecb/index.ts';
import { StoredReport } from './StoredReport.tsx';
import { startOver } from './wizard.ts';

export function Outcome({ report }: { report: ImportReport }) {
  const { t } = useTranslation();
  const dataset = [...new Set(report.files.flatMap((file) => file.dataset?.name ?? []))];
  const address = (view: ViewName): string => viewAddress(view, '', { filter: { include: { dataset } } });
  return (
    <>
      <Callout
        intent="success"
        role="status"
        title={t('imports.done', { count: report.summary?.records ?? 0 })}
        className="import-callout"
      >
        <div className="toolbar">
          <LinkButton intent="primary" icon="timeline-line-chart" to={address('trend')} text={t('imports.analyse')} />
          <LinkButton icon="th" to={address('records')} text={t('imports.seeRecords')} />
          <Button icon="import" text={t('imports.importMore')} onClick={startOver} />
          <EcbOffer currencies={Object.keys(report.summary?.unconverted ?? {})} />
        </div>
      </Callout>
      <StoredReport report={report} />
    </>
  );
}
