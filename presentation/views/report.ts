import { REPORT_SECTIONS, type ReportSection } from '../../contract/analysis/report/index.ts';
import { drawSection } from '../drawings/report.ts';
import { definePanel, NO_TABLE, type PanelDeclaration, type ViewDeclaration, type ViewScope } from '../panels/index.ts';

const leadOf = ({ sentences }: ReportSection, { locale }: ViewScope): string =>
  sentences.join(locale === 'zh' ? '' : ' ');

const sectionPanel = (id: ReportSection['id']): PanelDeclaration =>
  definePanel<object, ReportSection | null>({
    id,
    title: ({ t }, section) => section?.title ?? t(`documents.sections.${id}`),
    async ask({ read, filter, priceBasis, currency, locale }) {
      const { sections } = await read('marketReport', { filter, priceBasis, currency, language: locale });
      return sections.find((section) => section.id === id) ?? null;
    },
    table: (section, scope) =>
      section
        ? { lead: leadOf(section, scope), facts: [], table: section.table ?? NO_TABLE }
        : scope.t('documents.sectionAbsent'),
    ...(id === 'sources'
      ? { look: 'section' }
      : {
          chart(section, pen) {
            if (!section) return pen.t('documents.sectionAbsent');
            const lead = leadOf(section, pen);
            if (!section.chart || !section.table) return lead;
            return { ...drawSection(section.chart, section.table, pen), lead, groupAt: () => undefined };
          },
        }),
  });

export const reportView: ViewDeclaration = {
  title: ({ t }) => t('report.title'),
  parts: ['paper'],
  tiles: REPORT_SECTIONS.map(sectionPanel),
};
