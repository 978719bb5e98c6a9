import { both, choice, defineResource, EVERY_ABILITY, keys, text } from '../../platform/kit/index.ts';

const templateForm = {
  name: text(both('Name', '名称')),
  language: choice(
    both('Language', '语言'),
    { en: both('English', '英文'), zh: both('Chinese', '中文') },
    { initial: 'en' },
  ),
  columns: keys(both('Columns, in order', '列（按顺序）')),
  summaries: keys(both('Sheets of totals by', '汇总表维度')),
};

export const sharedTemplateResource = defineResource({
  name: 'sharedTemplate',
  path: '/business/excelExportConfig/admin',
  permission: 'catalogue:template',
  title: both('Export templates', '导出模板'),
  icon: 'th',
  folder: 'Catalogue',
  id: 'templateId',
  columns: templateForm,
  form: templateForm,
  can: EVERY_ABILITY,
  actions: {},
  changes: ['templates'],
});
