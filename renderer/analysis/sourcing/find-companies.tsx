import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import type { Role } from '../../../contract/analysis/indicators/index.ts';
import { MAX_COMPARED } from '../../../contract/analysis/sourcing/index.ts';
import { useCall } from '../../client/api/index.ts';
import { useFilter, withValues } from '../../client/filter/index.ts';
import { PopoverButton } from '../../ui/PopoverButton.tsx';
import { FieldEditor } from '../filter-bar/index.ts';
import { indicatorTable, likeOption } from '../indicators/index.ts';
import {
  amountOption,
  askQuery,
  choiceOption,
  Control,
  definePanel,
  grainOption,
  limitOption,
  paramOption,
  useScope,
  type ViewDeclaration,
  type ViewScope,
} from '../panels/index.ts';
import { comparedIn, useCompared, weightsIn } from './address.ts';
import { CandidateTable } from './CandidateTable.tsx';
import { drawCompanies, SideBySide } from './Comparison.tsx';
import { ShortlistButton } from './ShortlistButton.tsx';
import { WeightsButton } from './WeightsButton.tsx';

const SIDES = ['exporter', 'importer', 'manufacturer'] as const;
const FIRST_ROWS = 50;
const MOST_ROWS = 400;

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

const namedSides = ({ selection }: ViewScope): Role[] => SIDES.filter((side) => selection.stated[side]);

const sideOption = choiceOption<Role>({
  param: 'side',
  label: ({ t }) => t('views.side'),
  offered: ({ selection, params }) =>
    SIDES.filter((side) => side !== 'manufacturer' || side === params.side || selection.stated[side]),
  usual: (scope) => namedSides(scope)[0] ?? 'exporter',
  labelOf: (side, { t }) => t(`sourcing.roles.${side}`),
});

const comparedOption = paramOption('compare', comparedIn);
const isComparing = (scope: ViewScope): boolean => comparedOption.read(scope).length > 0;
const SCORING = { by: sideOption, weights: paramOption('weights', weightsIn), like: likeOption };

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

const candidatesPanel = indicatorTable('candidates', {
  options: { ...SCORING, limit: limitOption(FIRST_ROWS, MOST_ROWS) },
  question: ({ by, weights, like, limit }) => ({ by, weights, like, limit }),
  actions: ({ answer }, { limit }) => (
    <>
      {limit < Math.min(MOST_ROWS, answer?.finding.rowCount ?? 0) && <MoreRows limit={limit} />}
      <WeightsButton />
      <Control of={likeOption} />
    </>
  ),
  hint: ({ t }) => t('sourcing.tickToCompare', { most: MAX_COMPARED }),
  classOf: (_, scope) => (isComparing(scope) ? '' : 'tall'),
  content: (found) => <CandidateTable found={found} />,
});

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

const sideBySidePanel = indicatorTable('candidates', {
  id: 'sideBySide',
  title: ({ t }) => t('sourcing.sideBySide'),
  options: { ...SCORING, compared: comparedOption },
  applies: isComparing,
  question: ({ by, weights, like, compared }) => ({ by, weights, like, only: compared.map((name) => ({ name })) }),
  actions: (_, { by }) => <ComparedActions role={by} />,
  content: (found) => <SideBySide found={found} />,
});

const comparedGrain = grainOption(24);

const comparedOverTimePanel = definePanel({
  id: 'overTime',
  title: ({ t }) => t('views.overTime'),
  options: { by: sideOption, compared: comparedOption, amount: amountOption, grain: comparedGrain },
  applies: isComparing,
  ask: (asking) =>
    askQuery(asking, { filter: withValues(asking.filter, asking.by, asking.compared), by: [asking.by, asking.grain] }),
  chart: (answer, pen) =>
    answer.result.total.records > 0 ? drawCompanies(answer, pen.amount, pen) : pen.t('sourcing.notInMarket'),
  controls: [amountOption, comparedGrain],
});

export const findCompaniesView: ViewDeclaration = {
  title: ({ t }) => t('sourcing.title'),
  needs: (scope) => (namedSides(scope).length > 0 ? [sideOption.read(scope)] : SIDES),
  controls: <Control of={sideOption} />,
  parts: [<Narrowing />, candidatesPanel, sideBySidePanel, comparedOverTimePanel],
};
