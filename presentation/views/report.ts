import type { ViewDeclaration } from '../panels/index.ts';

export const reportView: ViewDeclaration = {
  title: ({ t }) => t('report.title'),
  parts: ['paper'],
};
