import { useTranslation } from 'react-i18next';
import { FIELD_LABELS } from '../../../contract/trade/labels.ts';
import { useChoice } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { Switcher } from '../../ui/Switcher.tsx';
import { useScope } from '../panels/context.ts';
import { IndicatorPanel } from './IndicatorPanel.tsx';
import { useIndicator } from './use-indicator.ts';

const FIELDS = ['description', 'exporter', 'importer', 'partner'] as const;

/** Shown only where descriptions state a content, which most goods have none of. */
export function ActiveContentPanel() {
  const { t } = useTranslation();
  const locale = useLocale();
  const { stated } = useScope().selection;
  const options = FIELDS.filter((field) => stated[field]);
  const [by, choose] = useChoice('content', options, 'description');
  const content = useIndicator('activeContent', stated.description ? { by, limit: 100 } : null);
  if (!content.failure && (!content.answer || content.answer.finding.unavailable)) return null;
  return (
    <IndicatorPanel
      indicator={content}
      controls={
        <Switcher
          label={t('indicators.contentBy')}
          options={options}
          labelOf={(field) => FIELD_LABELS[field][locale]}
          value={by}
          onChange={choose}
        />
      }
    />
  );
}
