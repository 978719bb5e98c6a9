import type { ReactNode } from 'react';
import type { Pin } from '../../../contract/analysis/boards/index.ts';
import type { PanelDeclaration } from '../../../presentation/panels/declaration.ts';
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
  looks: ViewScreen['looks'];
  /** Gives the button that pins it. Without this it is a tile, whose controls stay in its view. */
  pin?: (pinned: Omit<Pin, 'path'>) => ReactNode;
}

/** Asks a panel's question within the scope, and draws the answer. */
export function DeclaredPanel({ panel, looks, pin }: DeclaredPanelProps) {
  const scope = useScope();
  const { t, locale, filter, priceBasis, currency, caption } = scope;
  const { id, options: schema = {}, ask, chart, exported } = panel;
  const options = readOptions<object>(schema, scope);
  const setting = { ...scope, ...options };
  const applies = panel.applies?.(setting) ?? true;
  const key = applies && ask ? JSON.stringify([id, filter, priceBasis, currency, locale, options]) : null;
  const last = useAnswer(key, async (read) => ({ options, answer: await ask?.({ ...setting, read }) }));
  const asked = { ...last, answer: last.answer?.answer };
  const title = panel.title(setting, asked.answer);
  if (pin && (!applies || panel.hides?.(asked))) return null;
  if (!applies) return <p className="panel state muted board-vacant">{t('boards.vacant', { title })}</p>;

  // While the next answer loads, the last is drawn with the options that it was asked with.
  const answered = { ...setting, ...last.answer?.options };
  const look = looks?.[panel.look ?? ''];
  const className = typeof panel.className === 'function' ? panel.className(asked, answered) : panel.className;
  const toolbar = (own: ReactNode): ReactNode =>
    pin && (
      <>
        {panel.controls?.map((option, place) => (
          <Control key={place} of={option} />
        ))}
        {look?.actions?.(asked, setting)}
        {own}
        {exported && asked.answer !== undefined && (
          <ExportTableButton
            name={`${title} ${caption}`}
            request={(format) => exported(asked.answer, format, setting)}
          />
        )}
        {pin({
          panel: id,
          options: { ...scope.only?.pinned, ...pinnedOptions(schema, scope) },
          title,
          wide: panel.isWide ?? !chart,
        })}
      </>
    );
  return (
    <FrameContext value={{ title, hint: panel.hint?.(answered, asked.answer), className, busy: asked.busy, toolbar }}>
      {chart ? (
        <ChartPanel title={title} asked={asked} draw={(answer, colours) => chart(answer, { ...answered, colours })} />
      ) : (
        look?.render?.(asked, answered, panel)
      )}
    </FrameContext>
  );
}
