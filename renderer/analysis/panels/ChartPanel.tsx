import { MenuItem } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocale } from '../../client/i18n.ts';
import { useTheme } from '../../client/theme.ts';
import { useWorkspaceInfo } from '../../client/workspace.ts';
import { baseLayout, Chart, CHART_COLOURS, PICTURE_FORMATS, saveChart } from '../../ui/chart/index.ts';
import { MenuButton } from '../../ui/MenuButton.tsx';
import { Panel } from '../../ui/Page.tsx';
import { FailedState, LoadingState } from '../../ui/states.tsx';
import { toastFailure } from '../../client/toast.ts';
import { ChartWindowButton } from './ChartWindowButton.tsx';
import { usePick, useScope, type Asked } from './context.ts';
import type { Drawing, Pen } from './drawing.ts';

type Answers<Sources extends readonly Asked<unknown>[]> = {
  [Index in keyof Sources]: NonNullable<Sources[Index]['answer']>;
};

interface ChartPanelProps<Sources extends readonly Asked<unknown>[]> {
  title: string;
  sources: Sources;
  /** Gives the drawing, or the reason why there is nothing to draw. */
  draw: (answers: Answers<Sources>, pen: Pen) => Drawing | string;
  controls?: ReactNode;
  className?: string;
}

/** A chart with its states, that filters on a click and saves as a picture. */
export function ChartPanel<const Sources extends readonly Asked<unknown>[]>(props: ChartPanelProps<Sources>) {
  const { title, sources, draw, controls, className = '' } = props;
  const { t } = useTranslation();
  const locale = useLocale();
  const colours = CHART_COLOURS[useTheme()];
  const { selection, caption } = useScope();
  const isSample = useWorkspaceInfo()?.sample;
  const pick = usePick();

  const failed = sources.find(({ failure }) => failure);
  const answers = sources.map(({ answer }) => answer);
  const drawn =
    !failed && answers.every(Boolean) && draw(answers as Answers<Sources>, { t, locale, colours, selection });
  const drawing = typeof drawn === 'object' ? drawn : undefined;
  const figure = drawing && { data: drawing.data, layout: { ...baseLayout(colours), ...drawing.layout } };
  const fullCaption = [isSample && t('views.fictional'), caption, drawing?.remark].filter(Boolean).join(' · ');

  const saveMenu = (
    <MenuButton icon="download" size="small" label={t('views.saveChart')} disabled={!figure}>
      {PICTURE_FORMATS.map((format) => (
        <MenuItem
          key={format}
          text={t('views.saveAs', { format: format.toUpperCase() })}
          onClick={() => figure && void saveChart(figure, format, title, fullCaption).catch(toastFailure)}
        />
      ))}
    </MenuButton>
  );
  return (
    <Panel
      title={title}
      className={`chart-panel ${className}`}
      busy={sources.some(({ busy }) => busy)}
      footer={drawing?.remark}
      actions={
        <>
          {controls}
          {saveMenu}
          <ChartWindowButton />
        </>
      }
    >
      {failed?.failure && <FailedState failure={failed.failure} onRetry={failed.refetch} />}
      {!failed && drawn === false && <LoadingState />}
      {typeof drawn === 'string' && <p className="state muted">{drawn}</p>}
      {figure && (
        <Chart
          label={title}
          figure={figure}
          onPick={(point) => {
            const group = drawing.groupAt(point);
            if (group) pick(group);
          }}
        />
      )}
    </Panel>
  );
}
