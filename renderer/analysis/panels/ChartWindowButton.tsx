import { Button } from '@blueprintjs/core';
import { useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { useParam, withParams } from '../../client/filter/index.ts';
import { host } from '../../client/host/index.ts';
import './chart-window.css';

const PANEL = '.chart-panel';
const PARAM = 'chart';

/** A chart goes by its place on the page, since its title changes with the language and with its own controls. */
function placeOf(panel: Element): string {
  return String([...document.querySelectorAll(PANEL)].indexOf(panel) + 1);
}

/** For chart-window.css. Gives what takes the marks off again. */
function markAlone(panel: Element): () => void {
  const around: Element[] = [];
  for (let parent = panel.parentElement; parent; parent = parent.parentElement) around.push(parent);
  const mark = (isAlone: boolean): void => {
    panel.toggleAttribute('data-alone', isAlone);
    for (const element of around) element.toggleAttribute('data-around-alone', isAlone);
  };
  mark(true);
  return () => mark(false);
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
    const unmark = placeOf(panel) === alone ? markAlone(panel) : undefined;
    // The chart would take a middle click for a pick.
    const onPress = (event: MouseEvent): void => {
      if (event.button !== 1) return;
      event.preventDefault();
      event.stopPropagation();
      open();
    };
    panel.addEventListener('mousedown', onPress, true);
    return () => {
      unmark?.();
      panel.removeEventListener('mousedown', onPress, true);
    };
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
