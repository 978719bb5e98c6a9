import { createElement, lazy, type ComponentType } from 'react';
import { explorationArea } from './exploration.ts';
import { indicatorsArea } from './indicators.ts';
import { outlookArea } from './outlook.ts';
import { page, type Area } from './page.ts';
import { tradeArea } from './trade.ts';

const boards = () => import('../../analysis/boards/index.ts');

/** Every analysis view, by its path. A board draws them as its tiles. */
function viewComponents(): Map<string, ComponentType> {
  const views = [tradeArea, explorationArea, indicatorsArea, outlookArea].flatMap((area) => area().views ?? []);
  const components = new Map<string, ComponentType>();
  for (const route of views) {
    const load = typeof route.lazy === 'object' ? route.lazy.Component : undefined;
    const path = route.path ? `/my-database/${route.path}` : '/my-database';
    if (load)
      components.set(
        path,
        lazy(async () => ({ default: (await load()) ?? (() => null) })),
      );
  }
  return components;
}

export const boardsArea = (): Area => ({
  myDatabase: [
    page('boards', boards, 'BoardsPage'),
    {
      path: 'boards/:boardId/*',
      lazy: { element: async () => createElement((await boards()).BoardPage, { views: viewComponents() }) },
    },
  ],
});
