import { MenuItem } from '@blueprintjs/core';
import { baseLayout, CHART_COLOURS, type ChartColours } from '../../../presentation/chart/index.ts';
import type { Drawing } from '../../../presentation/panels/drawing.ts';
import type { Asked } from '../../client/api/index.ts';
import { useTheme } from '../../client/theme.ts';
import { toastFailure } from '../../client/toast.ts';
import { useWorkspaceInfo } from '../../client/workspace.ts';
import { Chart, PICTURE_FORMATS, saveChart } from '../../ui/chart/index.ts';
import { MenuButton } from '../../ui/MenuButton.tsx';
import { ChartWindowButton } from './ChartWindowButton.tsx';
import { usePick, useScope } from './context.ts';
import { Answered, PanelFrame } from './PanelFrame.tsx';

interface ChartPanelProps {
  title: string;
  asked: Asked<unknown>;
  draw: (answer: unknown, colours: ChartColours) => Drawing | string;
}

/** A chart with its states, that filters on a click and saves as a picture. */
export function ChartPanel({ title, asked, draw }: ChartPanelProps) {
  const { t, caption } = useScope();
  const colours = CHART_COLOURS[useTheme()];
  const isSample = useWorkspaceInfo()?.sample;
  const pick = usePick();

  const drawn = asked.answer === undefined ? undefined : draw(asked.answer, colours);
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
    <PanelFrame
      className="chart-panel"
      footer={drawing?.remark}
      actions={
        <>
          {saveMenu}
          <ChartWindowButton />
        </>
      }
    >
      <Answered asked={asked}>{() => typeof drawn === 'string' && <p className="state muted">{drawn}</p>}</Answered>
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
    </PanelFrame>
  );
}
