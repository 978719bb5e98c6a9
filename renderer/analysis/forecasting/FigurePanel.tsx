import { MenuItem } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { CHART_COLOURS, type Figure } from '../../../presentation/chart/index.ts';
import { useTheme } from '../../client/theme.ts';
import { toastFailure } from '../../client/toast.ts';
import { useWorkspaceInfo } from '../../client/workspace.ts';
import { Chart, PICTURE_FORMATS, saveChart } from '../../ui/chart/index.ts';
import { MenuButton } from '../../ui/MenuButton.tsx';
import { Panel } from '../../ui/Page.tsx';
import type { Pen } from './figures.ts';

export interface Subject {
  unit: string;
  /** What is forecast, for a saved picture. */
  caption: string;
}

export function FigurePanel({
  title,
  footer,
  unit,
  caption,
  draw,
}: Subject & { title: string; footer: string; draw: (pen: Pen) => Figure }) {
  const { t } = useTranslation();
  const figure = draw({ t, unit, colours: CHART_COLOURS[useTheme()] });
  const fullCaption = [useWorkspaceInfo()?.sample && t('views.fictional'), caption].filter(Boolean).join(' · ');
  const saveMenu = (
    <MenuButton icon="download" size="small" label={t('views.saveChart')}>
      {PICTURE_FORMATS.map((format) => (
        <MenuItem
          key={format}
          text={t('views.saveAs', { format: format.toUpperCase() })}
          onClick={() => void saveChart(figure, format, title, fullCaption).catch(toastFailure)}
        />
      ))}
    </MenuButton>
  );
  return (
    <Panel title={title} className="chart-panel forecast-wide" actions={saveMenu} footer={footer}>
      <Chart label={title} figure={figure} />
    </Panel>
  );
}
