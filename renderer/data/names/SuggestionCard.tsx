import { Button, Checkbox, Icon, Radio } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { isSure, REASON_LABELS, type NewMerge, type TracedSuggestion } from '../../../contract/data/names/index.ts';
import { countryName } from '../../../contract/trade/labels.ts';
import type { NameKind } from '../../../contract/trade/merges.ts';
import { periodOfDate } from '../../../contract/trade/periods.ts';
import { useLocale } from '../../client/i18n.ts';
import { formatSpan, MISSING } from '../../client/format.ts';

/** What the user has changed of a suggestion. */
export interface Choice {
  isTicked?: boolean;
  target?: string;
  leftOut?: string[];
}

/** Nothing where fewer than two names are left. */
export function mergeOf({ members }: TracedSuggestion, { target, leftOut = [] }: Choice = {}): NewMerge | undefined {
  const names = members.map(({ name }) => name).filter((name) => !leftOut.includes(name));
  const kept = names.find((name) => name === target) ?? names[0];
  return kept && names.length > 1 ? { relation: 'same', target: kept, names } : undefined;
}

/** Whether the members that have records have one of these in common. Unknown where fewer than two have any. */
function agree({ members }: TracedSuggestion, part: 'countries' | 'goods'): boolean | undefined {
  const [first = [], ...others] = members.map((member) => member[part]).filter(({ length }) => length > 0);
  return others.length === 0 ? undefined : others.every((own) => own.some((item) => first.includes(item)));
}

interface SuggestionCardProps {
  kind: NameKind;
  suggestion: TracedSuggestion;
  choice: Choice;
  isDismissed: boolean;
  isBusy: boolean;
  onChoose: (choice: Choice) => void;
  onAccept: () => void;
  onDismiss: () => void;
}

export function SuggestionCard({
  kind,
  suggestion,
  choice,
  isDismissed,
  isBusy,
  onChoose,
  onAccept,
  onDismiss,
}: SuggestionCardProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { id, members, reasons } = suggestion;
  const { leftOut = [] } = choice;
  const merge = mergeOf(suggestion, choice);
  const shown = (name = ''): string => (kind === 'country' ? countryName(name, locale) : name);
  const title = shown(merge?.target ?? members[0]?.name);
  const separator = t('common.listSeparator');
  const evidence = (
    kind === 'company' ? (['countries', 'goods'] as const) : kind === 'place' ? (['countries'] as const) : []
  ).flatMap((part) => {
    const isShared = agree(suggestion, part);
    return isShared === undefined
      ? []
      : [{ text: t(`names.${isShared ? 'same' : 'different'}.${part}`), isDoubt: !isShared }];
  });
  const marks = [
    ...reasons.map((reason) => ({ text: REASON_LABELS[reason][locale], isDoubt: !isSure([reason]) })),
    ...evidence,
  ];
  return (
    <li className="suggestion" aria-label={title}>
      <header>
        <Checkbox
          checked={Boolean(choice.isTicked && merge)}
          disabled={!merge}
          onChange={({ target }) => onChoose({ ...choice, isTicked: target.checked })}
        >
          <strong>{title}</strong>
        </Checkbox>
        <span className="toolbar">
          {marks.map(({ text, isDoubt }) => (
            <span key={text} className="badge" data-doubt={isDoubt || undefined}>
              {isDoubt && <Icon icon="warning-sign" size={10} />} {text}
            </span>
          ))}
        </span>
        <Button
          size="small"
          variant="minimal"
          text={isDismissed ? t('names.restore') : t('names.dismiss')}
          disabled={isBusy}
          onClick={onDismiss}
        />
        <Button size="small" icon="git-merge" text={t('names.accept')} disabled={isBusy || !merge} onClick={onAccept} />
      </header>
      <ul>
        {members.map(({ name, spellings, records, countries, goods, firstSeen, lastSeen }) => (
          <li key={name} data-left-out={leftOut.includes(name) || undefined}>
            <Radio
              name={id}
              value={name}
              title={t('names.keepThis')}
              checked={merge?.target === name}
              // A country keeps its code, which maps and filters know it by.
              disabled={leftOut.includes(name) || (kind === 'country' && reasons.includes('slip'))}
              onChange={() => onChoose({ ...choice, target: name })}
            >
              {shown(name)}
              {spellings.length > 1 && (
                <span className="muted" title={spellings.slice(1).join('\n')}>
                  {' '}
                  {t('names.moreSpellings', { count: spellings.length - 1 })}
                </span>
              )}
            </Radio>
            <span className="number">{t('common.records', { count: records })}</span>
            <span className="muted ellipsis">
              {countries.map((key) => countryName(key, locale)).join(separator) || MISSING}
            </span>
            <span className="muted ellipsis" title={goods.join(separator)}>
              {goods.join(separator) || MISSING}
            </span>
            <span className="muted number">
              {formatSpan(firstSeen && periodOfDate(firstSeen), lastSeen && periodOfDate(lastSeen))}
            </span>
            {members.length > 2 && (
              <Button
                size="small"
                variant="minimal"
                icon={leftOut.includes(name) ? 'plus' : 'cross'}
                aria-label={leftOut.includes(name) ? t('names.putBack', { name }) : t('names.leaveOut', { name })}
                title={leftOut.includes(name) ? t('names.putBack', { name }) : t('names.leaveOut', { name })}
                onClick={() =>
                  onChoose({
                    ...choice,
                    leftOut: leftOut.includes(name) ? leftOut.filter((one) => one !== name) : [...leftOut, name],
                  })
                }
              />
            )}
          </li>
        ))}
      </ul>
    </li>
  );
}
