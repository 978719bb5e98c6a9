import { InputGroup } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { InfoFrame } from './InfoFrame.tsx';
import { Paragraphs } from './Paragraphs.tsx';

export function FaqPage() {
  const { t } = useTranslation();
  const locale = useLocale();
  const [typed, setTyped] = useState('');
  const questions = useCall('questions', {}, { quiet: true });
  const help = useCall('helpTopics', {}, { quiet: true });
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (...texts: string[]): boolean => words.every((word) => texts.join(' ').toLowerCase().includes(word));
  const shown = (questions.data ?? []).filter(({ question, answer }) => matches(question[locale], answer[locale]));
  const topics = (help.data ?? []).filter(({ title, content }) => matches(title[locale], content[locale]));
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
          shown.length + topics.length === 0 ? (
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
      {topics.length > 0 && <h2 className="help-heading">{t('pages.helpTopics')}</h2>}
      {topics.map(({ topicId, title, content }) => (
        <details key={topicId} open={words.length > 0}>
          <summary>{title[locale]}</summary>
          <Paragraphs text={content[locale]} heading="h3" />
        </details>
      ))}
    </InfoFrame>
  );
}
