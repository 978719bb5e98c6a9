import { choice, defineResource, EVERY_ABILITY, keys, text } from '../../platform/kit/index.ts';
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.exports.office;

const templateForm = {
  name: text(texts.name),
  language: choice(texts.language, TEXTS.common.languages, { initial: 'en' }),
  columns: keys(texts.columns),
  summaries: keys(texts.summaries),
};

export const sharedTemplateResource = defineResource({
  name: 'sharedTemplate',
  path: '/business/excelExportConfig/admin',
  permission: 'catalogue:template',
  title: texts.titles.sharedTemplate,
  icon: 'th',
  folder: 'Catalogue',
  id: 'templateId',
  columns: templateForm,
  form: templateForm,
  can: EVERY_ABILITY,
  actions: {},
  changes: ['templates'],
});
