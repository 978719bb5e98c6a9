import { createElement } from 'react';
import { page, type Area } from './page.ts';

const imports = () => import('../../data/imports/index.ts');

export const dataArea = (): Area => ({
  myDatabase: [
    page('get-data', () => import('../../data/sources/index.ts'), 'GetDataPage'),
    page('import', imports, 'ImportPage'),
    page('imports', imports, 'HistoryPage'),
    page('rates', () => import('../../data/rates/index.ts'), 'RatesPage'),
    page('names', () => import('../../data/names/index.ts'), 'NamesPage'),
    {
      path: 'fields',
      lazy: {
        async element() {
          const [{ FieldsPage }, { FilterBar }, { describeFilter }] = await Promise.all([
            import('../../data/fields/index.ts'),
            import('../../analysis/filter-bar/index.ts'),
            import('../../../presentation/filter/chips.ts'),
          ]);
          return createElement(FieldsPage, { FilterBar, describeFilter });
        },
      },
    },
  ],
});
