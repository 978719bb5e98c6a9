import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { CRITERIA, DEFAULT_WEIGHTS, type Role } from '../../../contract/analysis/indicators/index.ts';
import { likeOption } from '../../../presentation/indicators/options.ts';
import { findCompaniesView, MOST_ROWS } from '../../../presentation/views/find-companies.ts';
import { useCall } from '../../client/api/index.ts';
import { useFilter } from '../../client/filter/index.ts';
import { PopoverButton } from '../../ui/PopoverButton.tsx';
import { FieldEditor } from '../filter-bar/index.ts';
import { indicatorLook } from '../indicators/index.ts';
import { Control, useScope, WeightsButton, type ViewScreen } from '../panels/index.ts';
import { useCompared } from './address.ts';
import { CandidateTable } from './CandidateTable.tsx';
import { SideBySide } from './Comparison.tsx';
import { ShortlistButton } from './ShortlistButton.tsx';
import { CRITERION_LABELS } from '../../../contract/analysis/indicators/reasons.ts';
import type { Locale } from '../../../contract/core/messages.ts';

/** A ranking across unlike goods says little, so this stands above it until the filter names some. */
function Narrowing() {
  const { t } = useTranslation();
  const { include = {}, words, keywords } = useFilter();
  const { stated } = useScope().selection;
  const namesGoods = words ?? keywords ?? Object.keys(include).find((field) => /^(hs|product|description)/.test(field));
  if (namesGoods || !(stated.hs || stated.product)) return null;
  const choices = [
    { subject: stated.hs ? 'hs' : 'product', text: t('sourcing.chooseProduct') },
    { subject: 'reporter', text: t('views.chooseMarket') },
  ] as const;
  return (
    <div className="panel narrowing">
      <span>{t('sourcing.narrowFirst')}</span>
      {choices.map(({ subject, text }, index) => (
        <PopoverButton
          key={subject}
          placement="bottom-end"
          content={(close) => <FieldEditor subject={subject} onDone={close} />}
        >
          <Button size="small" intent={index === 0 ? 'primary' : 'none'} endIcon="caret-down" text={text} />
        </PopoverButton>
      ))}
    </div>
  );
}

function MoreRows({ limit }: { limit: number }) {
  const { t, hold } = useScope();
  return (
    <Button
      size="small"
      variant="minimal"
      text={t('views.showMore')}
      onClick={() => hold({ rows: String(limit * 2) })}
    />
  );
}

function ComparedActions({ role }: { role: Role }) {
  const { t } = useTranslation();
  const [compared, setCompared] = useCompared();
  const lists = useCall('shortlists', {}).data ?? [];
  return (
    <>
      <ShortlistButton companies={compared} role={role} lists={lists} text={t('sourcing.shortlistAll')} />
      <Button size="small" variant="minimal" text={t('sourcing.clear')} onClick={() => setCompared(() => [])} />
    </>
  );
}

const criterionLabels = (locale: Locale) =>
  Object.fromEntries(CRITERIA.map((one) => [one, CRITERION_LABELS[one][locale]]));

export const findCompaniesScreen: ViewScreen = {
  ...findCompaniesView,
  looks: {
    candidates: indicatorLook<'candidates', { limit: number }>({
      actions: ({ answer }, { limit, locale }) => (
        <>
          {limit < Math.min(MOST_ROWS, answer?.finding.rowCount ?? 0) && <MoreRows limit={limit} />}
          <WeightsButton usual={DEFAULT_WEIGHTS} labels={criterionLabels(locale)} />
          <Control of={likeOption} />
        </>
      ),
      content: (found) => <CandidateTable found={found} />,
    }),
    sideBySide: indicatorLook<'candidates', { by: Role }>({
      actions: (_, { by }) => <ComparedActions role={by} />,
      content: (found) => <SideBySide found={found} />,
    }),
  },
  widgets: { narrowing: <Narrowing /> },
};
