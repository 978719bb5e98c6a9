import { useId } from 'react';
import { useTranslation } from 'react-i18next';
import type { SourceId, SourceInfo, SourceSuggestion } from '../../../contract/data/sources/index.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { KeyBadge } from './keys.tsx';

interface SourceChoiceProps {
  /** The best first. */
  suggestions: SourceSuggestion[];
  sources: SourceInfo[];
  chosen: SourceId;
  onChoose: (source: SourceId) => void;
}

export function SourceChoice({ suggestions, sources, chosen, onChoose }: SourceChoiceProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const group = useId();
  return (
    <div className="source-choices" role="radiogroup" aria-label={t('getData.source')}>
      {suggestions.map(({ selection: { source }, reason }, place) => {
        const info = sources.find(({ id }) => id === source);
        if (!info) return null;
        return (
          <label key={source}>
            <input type="radio" name={group} checked={source === chosen} onChange={() => onChoose(source)} />
            <span>
              <strong>{info.name[locale]}</strong>{' '}
              {place === 0 && suggestions.length > 1 && <span className="badge source-best">{t('getData.best')}</span>}
              <KeyBadge source={info} />
              {info.isFictional && <span className="badge">{t('getData.fictional')}</span>}
            </span>
            <span>{translateMessage(reason, locale)}</span>
            <span className="muted">{info.about[locale]}</span>
          </label>
        );
      })}
    </div>
  );
}
