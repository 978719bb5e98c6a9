import { MenuItem } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { baseLayout, CHART_COLOURS, type ChartColours } from '../../../presentation/chart/index.ts';
import {
  drawPanel,
  fullTitleOf,
  typeParam,
  type ChartType,
  type Drawing,
  type PanelDeclaration,
  type Setting,
  type TypedDrawing,
} from '../../../presentation/panels/index.ts';
import type { Asked } from '../../client/api/index.ts';
import { useParamsEdit } from '../../client/filter/index.ts';
import { useTheme } from '../../client/theme.ts';
import { Chart } from '../../ui/chart/index.ts';
import { MenuButton } from '../../ui/MenuButton.tsx';
import { ChartWindowButton } from './ChartWindowButton.tsx';
import { usePick } from './context.ts';
import { Answered, PanelFrame } from './PanelFrame.tsx';
import { PictureMenu } from './PictureMenu.tsx';

const ICONS = {
  bars: 'horizontal-bar-chart-desc',
  columns: 'timeline-bar-chart',
  stacked: 'stacked-chart',
  lines: 'timeline-line-chart',
  areas: 'timeline-area-chart',
} as const satisfies Record<ChartType, string>;

function TypeMenu({ drawing: { type, types }, param }: { drawing: TypedDrawing; param: string }) {
  const { t } = useTranslation();
  const editParams = useParamsEdit();
  return (
    type && (
      <MenuButton icon={ICONS[type]} size="small" label={t('titles.chartType')}>
        {types.map((one) => (
          <MenuItem
            key={one}
            icon={ICONS[one]}
            active={one === type}
            text={t(`titles.types.${one}`)}
            onClick={() => editParams({ [param]: one === types[0] ? undefined : one })}
          />
        ))}
      </MenuButton>
    )
  );
}

interface ChartPanelProps {
  panel: PanelDeclaration;
  asked: Asked<unknown>;
  setting: Setting;
  isTile: boolean;
}

/** A chart with its states, that filters on a click, takes another type and leaves as a picture. */
export function ChartPanel({ panel, asked, setting, isTile }: ChartPanelProps) {
  const colours = CHART_COLOURS[useTheme()];
  const pick = usePick();
  const { answer } = asked;
  const title = panel.title(setting, answer);

  const draw = (pen: ChartColours) =>
    answer === undefined ? undefined : drawPanel(panel, answer, { ...setting, colours: pen });
  const drawn = draw(colours);
  const drawing = typeof drawn === 'object' ? drawn : undefined;
  const actions = (
    <>
      {drawing && <TypeMenu drawing={drawing} param={typeParam(panel)} />}
      <PictureMenu
        name={title}
        title={fullTitleOf(panel, setting, answer)}
        caption={setting.caption}
        draw={drawing && !asked.busy ? (pen) => draw(pen) as Drawing : undefined}
      />
      {!isTile && <ChartWindowButton />}
    </>
  );
  return (
    <PanelFrame className="chart-panel" footer={drawing?.remark} actions={actions}>
      <Answered asked={asked}>{() => typeof drawn === 'string' && <p className="state muted">{drawn}</p>}</Answered>
      {drawing?.lead && <p className="panel-lead">{drawing.lead}</p>}
      {drawing && (
        <div className="chart-frame">
          <Chart
            label={title}
            figure={{ data: drawing.data, layout: { ...baseLayout(colours), ...drawing.layout } }}
            onPick={(point) => {
              const group = drawing.groupAt(point);
              if (group) pick(group);
            }}
          />
        </div>
      )}
    </PanelFrame>
  );
}
