import { Button, Icon, Tag } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { FileOptions, FileReport } from '../../../contract/data/imports/index.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import type { GivenAnswer } from './draft.ts';
import { OtherAnswer } from './OtherAnswer.tsx';
import { groupQuestions, totalOf, variesByFile, type Asked, type Group } from './question-groups.ts';
import './questions.css';
import { fileTitle } from './report-parts.tsx';
import { useTotalsInWords } from './totals-in-words.ts';
import { answer, takeBack } from './wizard.ts';

const COLUMNS_IN_SIGHT = 8;
const FILES_NAMED = 4;

function RowsInDoubt({ file, question: { kind, rows, column, examples } }: Asked) {
  const { t } = useTranslation();
  if (rows.length === 0) return null;
  const shown = file.columns.flatMap((name, index) =>
    name === column || rows.some(({ cells }) => cells[index]) ? [{ name, index }] : [],
  );
  // The column in doubt may lie far to the right.
  const at = shown.findIndex(({ name }) => name === column);
  if (at >= COLUMNS_IN_SIGHT) shown.splice(1, 0, ...shown.splice(at, 1));
  return (
    <div className="import-doubt" role="region" aria-label={t('imports.questions.inDoubt')} tabIndex={0}>
      <table className="plain-table">
        <thead>
          <tr>
            <th className="number">{t('imports.setAside.line')}</th>
            {shown.map(({ name }) => (
              <th key={name} data-asked={name === column}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ line, cells }, row) => (
            <tr key={row}>
              <td className="number muted">{line}</td>
              {shown.map(({ name, index }) => (
                <td
                  key={name}
                  data-asked={name === column || (kind === 'means' && examples.includes(cells[index]?.trim() ?? ''))}
                  title={cells[index]}
                >
                  {cells[index]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Answers({ group, title }: { group: Group; title?: string }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [{ file, question }] = group;
  const totals = useTotalsInWords(question.answers.map((listed) => totalOf(group, listed)));
  const give = (label: GivenAnswer['label'], options: FileOptions): void => {
    const keys = group.map((asked) => (question.kind === 'sheet' ? asked.file.fileKey : asked.file.key));
    answer({ question: question.message, label, options, keys });
  };
  return (
    <div className="import-answers" role="group" aria-label={title}>
      {title && (
        <span className="import-answers-for ellipsis" title={group.map((asked) => fileTitle(asked.file)).join('\n')}>
          {title}
        </span>
      )}
      <div>
        {question.answers.map(({ label, options }, index) => (
          <Button key={index} className="import-answer" onClick={() => give(label, options)}>
            {translateMessage(label, locale)}{' '}
            {totals[index] && <b title={t('imports.questions.totalHint')}>{totals[index]}</b>}
          </Button>
        ))}
        <div className="import-other" data-or={question.answers.length > 0 ? t('imports.questions.or') : undefined}>
          <OtherAnswer file={file} question={question} onAnswer={give} />
        </div>
      </div>
    </div>
  );
}

function Question({ group }: { group: Group }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [first, ...others] = group;
  const files =
    others
      .slice(0, FILES_NAMED)
      .map(({ file }) => fileTitle(file))
      .join(', ') + (others.length > FILES_NAMED ? '…' : '');
  const [isForEach, setForEach] = useState(variesByFile(first.question));
  const isShared = group.length > 1;
  return (
    <section className="import-question panel" data-testid="import-question" data-kind={first.question.kind}>
      <p>
        <Icon icon="help" />
        <span>
          {translateMessage(first.question.message, locale)}{' '}
          {isShared && <span className="muted">{t('imports.questions.likewise', { files })}</span>}
        </span>
        {isShared && !isForEach && (
          <Button
            size="small"
            variant="minimal"
            intent="primary"
            text={t('imports.questions.eachFile')}
            onClick={() => setForEach(true)}
          />
        )}
      </p>
      <RowsInDoubt {...first} />
      {isShared && isForEach && (
        <div className="import-answers-each">
          {group.map((asked) => (
            <Answers key={asked.file.key} group={[asked]} title={fileTitle(asked.file)} />
          ))}
        </div>
      )}
      <Answers
        key={group.length}
        group={group}
        title={isShared ? t('imports.questions.allFiles', { count: group.length }) : undefined}
      />
    </section>
  );
}

/** Every open question of every file. */
export function Questions({ files }: { files: FileReport[] }) {
  return [...groupQuestions(files)].map(([key, group]) => <Question key={key} group={group} />);
}

export function GivenAnswers({ answers }: { answers: GivenAnswer[] }) {
  const { t } = useTranslation();
  const locale = useLocale();
  if (answers.length === 0) return null;
  return (
    <ul className="import-given panel" aria-label={t('imports.questions.given')}>
      {answers.map((given, index) => {
        const question = translateMessage(given.question, locale);
        return (
          <li key={index}>
            <Icon icon="tick-circle" size={14} />
            <b>{typeof given.label === 'string' ? given.label : translateMessage(given.label, locale)}</b>
            {given.keys.length > 1 && (
              <Tag minimal>{t('imports.questions.allFiles', { count: given.keys.length })}</Tag>
            )}
            <span className="muted ellipsis" title={question}>
              {question}
            </span>
            <Button
              size="small"
              variant="minimal"
              icon="undo"
              text={t('imports.questions.takeBack')}
              onClick={() => takeBack(given)}
            />
          </li>
        );
      })}
    </ul>
  );
}
