import { createContext, use, type ReactNode } from 'react';
import type { Asked } from '../../client/api/index.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Panel, type PanelProps } from '../../ui/Page.tsx';

interface Frame extends Pick<PanelProps, 'title' | 'hint' | 'className' | 'busy'> {
  /** Sets the panel's own buttons among those that its declaration gives it. */
  toolbar: (own: ReactNode) => ReactNode;
}

export const FrameContext = createContext<Frame>({ title: '', toolbar: (own) => own });

/** A declared panel's box, with its title and controls. */
export function PanelFrame({ actions, className = '', ...own }: Omit<PanelProps, 'title' | 'busy'>) {
  const { toolbar, ...frame } = use(FrameContext);
  return <Panel {...frame} {...own} className={`${className} ${frame.className ?? ''}`} actions={toolbar(actions)} />;
}

/** An answer, or its loading or failed state. */
export function Answered<Data>({ asked, children }: { asked: Asked<Data>; children: (answer: Data) => ReactNode }) {
  return <Loaded call={{ ...asked, data: asked.answer }}>{children}</Loaded>;
}

/** The buttons of a panel that has no box. */
export const FrameToolbar = (): ReactNode => use(FrameContext).toolbar(null);
