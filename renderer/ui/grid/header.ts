import type { ColDef } from 'ag-grid-community';

/** With no template, AG Grid builds every header anew for each answer, and a click that spans that moment is lost. */
export const LASTING_HEADER: Pick<ColDef, 'headerComponentParams'> = {
  headerComponentParams: {
    template: [
      '<div class="ag-cell-label-container" role="presentation">',
      '<span data-ref="eMenu" class="ag-header-icon ag-header-cell-menu-button" aria-hidden="true"></span>',
      '<span data-ref="eFilterButton" class="ag-header-icon ag-header-cell-filter-button" aria-hidden="true"></span>',
      '<div data-ref="eLabel" class="ag-header-cell-label" role="presentation">',
      '<span data-ref="eText" class="ag-header-cell-text"></span>',
      '<ag-sort-indicator data-ref="eSortIndicator"></ag-sort-indicator>',
      '</div></div>',
    ].join(''),
  },
};
