import { useEffect, type ReactNode } from 'react';
import type { Pin } from '../../../contract/analysis/boards/index.ts';
import type { PanelDeclaration } from '../../../presentation/panels/declaration.ts';
import { fullTitleOf, heightOfTile } from '../../../presentation/panels/index.ts';
import { pinnedOptions, readOptions } from '../../../presentation/panels/options.ts';
import { useAnswer } from '../../client/api/index.ts';
import { ExportTableButton } from '../exports/index.ts';
import { ChartPanel } from './ChartPanel.tsx';
import { useScope } from './context.ts';
import { Control } from './Control.tsx';
import { FrameContext } from './PanelFrame.tsx';
import type { ViewScreen } from './screen.ts';

interface DeclaredPanelProps {
  panel: PanelDeclaration;
  view: ViewScreen;
  /** Gives the button that pins it. Without this it is a tile. */
  pin?: (pinned: Omit<Pin, 'path'>) => ReactNode;
  /** Hears its full title. */
  onTitle?: (title: string) => void;
}

/** Asks a panel's question within the scope, and draws the answer. */
export function DeclaredPanel({ panel, view, pin, onTitle }: DeclaredPanelProps) {
  const scope = useScope();
  const { t, locale, filter, priceBasis, currency, caption } = scope;
  const { id, options: schema = {}, ask, chart, exported } = panel;
  const options = readOptions<object>(schema, scope);
  const setting = { ...scope, ...options };
  const applies = panel.applies?.(setting) ?? true;
  const asks = applies && ask && !panel.asksOnlyToExport;
  const key = asks ? JSON.stringify([id, filter, priceBasis, currency, locale, options]) : null;
  const last = useAnswer(key, async (read) => ({ options, answer: await ask?.({ ...setting, read }) }));
  const asked = { ...last, answer: last.answer?.answer };
  const title = panel.title(setting, asked.answer);
  // While the next answer loads, the last is drawn with the options that it was asked with.
  const answered = { ...setting, ...last.answer?.options };
  const told = onTitle && fullTitleOf(panel, answered, asked.answer);
  useEffect(() => {
    if (told) onTitle(told);
  }, [onTitle, told]);
  if (pin && (!applies || panel.hides?.(asked))) return null;
  if (!applies) return <p className="panel state muted">{t('boards.vacant', { title })}</p>;

  const look = view.looks?.[panel.look ?? ''];
  const className = typeof panel.className === 'function' ? panel.className(asked, answered) : panel.className;
  // A tile has no view around it to hold the choices that several panels share.
  const shared = pin ? [] : (view.choices ?? []).filter((choice) => Object.values(schema).includes(choice));
  const toolbar = (own: ReactNode): ReactNode => (
    <>
      {[...shared, ...(panel.controls ?? [])].map((option, place) => (
        <Control key={place} of={option} />
      ))}
      {pin && look?.actions?.(asked, setting)}
      {own}
      {exported && asked.answer !== undefined && (
        <ExportTableButton name={`${title} ${caption}`} request={(format) => exported(asked.answer, format, setting)} />
      )}
      {pin?.({
        panel: id,
        options: { ...scope.only?.pinned, ...pinnedOptions(schema, scope) },
        title,
        wide: panel.isWide ?? !chart,
        height: heightOfTile(id),
      })}
    </>
  );
  return (
    <FrameContext value={{ title, hint: panel.hint?.(answered, asked.answer), className, busy: asked.busy, toolbar }}>
      {chart ? (
        <ChartPanel panel={panel} asked={asked} setting={answered} isTile={!pin} />
      ) : (
        look?.render?.(asked, answered, panel)
      )}
    </FrameContext>
  );
}
