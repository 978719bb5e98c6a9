import { page, type Area } from './page.ts';

const imports = () => import('../../data/imports/index.ts');

export const dataArea = (): Area => ({
  myDatabase: [
    page('import', imports, 'ImportPage'),
    page('imports', imports, 'HistoryPage'),
    page('rates', () => import('../../data/rates/index.ts'), 'RatesPage'),
    page('names', () => import('../../data/names/index.ts'), 'NamesPage'),
  ],
});
