import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { reportView } from '../../../presentation/views/report.ts';
import { useAction, useCall } from '../../client/api/index.ts';
import { host } from '../../client/host/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { toastFailure } from '../../client/toast.ts';
import { safeFileName } from '../../ui/file-name.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { saveExport } from '../exports/index.ts';
import { WordedTable } from '../indicators/index.ts';
import { Answered, defineLook, PanelFrame, useScope, type ViewScreen } from '../panels/index.ts';
import { RecordsLink } from '../views/index.ts';
import { Paper } from './Paper.tsx';

function MarketReport() {
  const { t } = useTranslation();
  const { filter, priceBasis, currency, caption } = useScope();
  const report = { filter, priceBasis, currency, language: useLocale() };
  const call = useCall('marketReport', report, { quiet: true });
  const print = useAction('printMarketReport');
  const name = `${t('report.title')} ${caption}`.trim();
  const isReady = call.data !== undefined && !call.isStale && !call.failure;
  const savePdf = async (): Promise<void> => {
    if ((await print.run(report)) === null) await host.savePdf(safeFileName(name)).catch(toastFailure);
  };
  return (
    <div className="report">
      <div className="toolbar">
        <span className="muted">{t('report.followsFilter')}</span>
        <Button
          icon="print"
          text={t('report.savePdf')}
          disabled={!isReady}
          loading={print.isRunning}
          onClick={() => void savePdf()}
        />
        <Button
          icon="th-derived"
          text={t('report.saveWorkbook')}
          disabled={!isReady}
          onClick={() => void saveExport({ kind: 'report', format: 'xlsx', report }, name)}
        />
      </div>
      <Loaded call={call}>{(written) => <Paper report={written} busy={call.isStale} />}</Loaded>
    </div>
  );
}

export const reportScreen: ViewScreen = {
  ...reportView,
  actions: ({ filter }) => <RecordsLink filter={filter} />,
  looks: {
    section: defineLook<object, unknown>({
      render: (asked, setting, panel) => (
        <PanelFrame>
          <Answered asked={asked}>
            {(section) => {
              const worded = panel.table?.(section, setting);
              if (typeof worded !== 'object') return <p className="state muted">{worded}</p>;
              return (
                <>
                  <p className="panel-lead">{worded.lead}</p>
                  <WordedTable label={panel.title(setting, section)} table={worded.table} />
                </>
              );
            }}
          </Answered>
        </PanelFrame>
      ),
    }),
  },
  widgets: { paper: <MarketReport /> },
};
