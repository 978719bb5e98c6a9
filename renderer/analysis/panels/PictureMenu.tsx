import { MenuItem } from '@blueprintjs/core';
import { use } from 'react';
import { useTranslation } from 'react-i18next';
import { CHART_COLOURS, type ChartColours, type Figure } from '../../../presentation/chart/index.ts';
import { sourceOf, type Drawing } from '../../../presentation/panels/index.ts';
import { toast, toastFailure } from '../../client/toast.ts';
import { useWorkspaceInfo } from '../../client/workspace.ts';
import { copyChart, PICTURE_FORMATS, saveChart, type Captioned } from '../../ui/chart/index.ts';
import { MenuButton } from '../../ui/MenuButton.tsx';
import { ViewContext } from './context.ts';

interface PictureMenuProps {
  /** For the file. */
  name: string;
  title: string;
  caption: string;
  /** The chart in these colours, if there is one. */
  draw: ((colours: ChartColours) => Figure & Pick<Drawing, 'lead' | 'remark'>) | undefined;
}

/** Copies or saves a chart, on white and with its title, notes and source. */
export function PictureMenu({ name, title, caption, draw }: PictureMenuProps) {
  const { t } = useTranslation();
  const scope = use(ViewContext);
  const isSample = useWorkspaceInfo()?.sample;
  const withPicture = (act: (picture: Captioned) => Promise<void>) => (): void => {
    const figure = draw?.(CHART_COLOURS.light);
    if (!figure) return;
    const head = [[isSample && t('views.fictional'), caption].filter(Boolean).join(' · '), figure.lead ?? ''];
    const foot = [figure.remark ?? '', ...(scope ? [...scope.caveats, sourceOf(scope)] : [])];
    act({ figure, title, head, foot }).catch(toastFailure);
  };
  return (
    <MenuButton icon="download" size="small" label={t('views.saveChart')} disabled={!draw}>
      <MenuItem
        text={t('titles.copy')}
        onClick={withPicture((picture) => copyChart(picture).then(() => toast(t('titles.copied'))))}
      />
      {PICTURE_FORMATS.map((format) => (
        <MenuItem
          key={format}
          text={t('views.saveAs', { format: format.toUpperCase() })}
          onClick={withPicture((picture) => saveChart(picture, format, name))}
        />
      ))}
    </MenuButton>
  );
}
