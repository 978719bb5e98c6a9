import { InputGroup } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useCall } from '../../app/api/index.ts';
import { useLocale } from '../../app/i18n.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { InfoFrame } from './InfoFrame.tsx';

export function FaqPage() {
  const { t } = useTranslation();
  const locale = useLocale();
  const [typed, setTyped] = useState('');
  const questions = useCall('questions', {}, { quiet: true });
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  const shown = (questions.data ?? []).filter(({ question, answer }) =>
    words.every((word) => `${question[locale]} ${answer[locale]}`.toLowerCase().includes(word)),
  );
  return (
    <InfoFrame title={t('pages.names.frequently-asked-question')}>
      <InputGroup
        type="search"
        leftIcon="search"
        aria-label={t('pages.search')}
        placeholder={t('pages.search')}
        value={typed}
        onValueChange={setTyped}
      />
      <Loaded call={questions}>
        {() =>
          shown.length === 0 ? (
            <EmptyState icon="help" title={t('pages.noAnswer')}>
              <LinkButton to="/contact-us" intent="primary" text={t('pages.names.contact-us')} />
            </EmptyState>
          ) : (
            shown.map(({ faqId, question, answer }, index) => (
              <details key={faqId} open={index === 0 || words.length > 0}>
                <summary>{question[locale]}</summary>
                <p className="prose">{answer[locale]}</p>
              </details>
            ))
          )
        }
      </Loaded>
    </InfoFrame>
  );
}
