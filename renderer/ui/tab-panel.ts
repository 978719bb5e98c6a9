import { Classes } from '@blueprintjs/core';

/** Attributes for the element that a selected Blueprint tab controls, where its content stands outside the tabs. */
export const tabPanel = (tabsId: string, selected: string) => ({
  role: 'tabpanel',
  id: `${Classes.TAB_PANEL}_${tabsId}_${selected}`,
  'aria-labelledby': `${Classes.TAB}-title_${tabsId}_${selected}`,
});
