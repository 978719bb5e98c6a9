import './chart-window.css';
import { Button } from '@blueprintjs/core';
import { useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { useParam, withParams } from '../../app/filter/index.ts';
import { host } from '../../host/index.ts';

const PANEL = '.chart-panel';
const PARAM = 'chart';

/** A chart goes by its place on the page, since its title changes with the language and with its own controls. */
function placeOf(panel: Element): string {
  return String([...document.querySelectorAll(PANEL)].indexOf(panel) + 1);
}

/** Stands in a chart's header. It opens the chart alone in a new window, as does a middle click on the chart. */
export function ChartWindowButton() {
  const { t } = useTranslation();
  const button = useRef<HTMLButtonElement>(null);
  const [alone, setAlone] = useParam(PARAM);

  const open = (): void => {
    const panel = button.current?.closest(PANEL);
    if (panel) host.openWindow(location.pathname + withParams(location.search, { [PARAM]: placeOf(panel) }));
  };
  useEffect(() => {
    const panel = button.current?.closest<HTMLElement>(PANEL);
    if (!panel) return undefined;
    panel.toggleAttribute('data-alone', placeOf(panel) === alone);
    // The chart would take a middle click for a pick.
    const onPress = (event: MouseEvent): void => {
      if (event.button !== 1) return;
      event.preventDefault();
      event.stopPropagation();
      open();
    };
    panel.addEventListener('mousedown', onPress, true);
    return () => panel.removeEventListener('mousedown', onPress, true);
  });

  return (
    <Button
      ref={button}
      variant="minimal"
      size="small"
      icon={alone ? 'minimize' : 'share'}
      title={alone ? t('desktop.wholeView') : t('desktop.chartInWindow')}
      onClick={alone ? () => setAlone(undefined) : open}
    />
  );
}
