import { use } from 'react';
import { useTranslation } from 'react-i18next';
import { CHART_COLOURS, type Figure } from '../../../presentation/chart/index.ts';
import { fullTitle } from '../../../presentation/panels/index.ts';
import { useTheme } from '../../client/theme.ts';
import { Chart } from '../../ui/chart/index.ts';
import { Panel } from '../../ui/Page.tsx';
import { PictureMenu, ViewContext } from '../panels/index.ts';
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
  const scope = use(ViewContext);
  const saveMenu = (
    <PictureMenu
      name={title}
      title={scope ? fullTitle({ topic: title }, scope) : title}
      caption={caption}
      draw={(colours) => draw({ t, unit, colours })}
    />
  );
  return (
    <Panel title={title} className="chart-panel forecast-wide" actions={saveMenu} footer={footer}>
      <Chart label={title} figure={figure} />
    </Panel>
  );
}
