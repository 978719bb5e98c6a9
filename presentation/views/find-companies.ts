import type { Role } from '../../contract/analysis/indicators/index.ts';
import { MAX_COMPARED } from '../../contract/analysis/sourcing/index.ts';
import { drawCompanies } from '../drawings/companies.ts';
import { withValues } from '../filter/edit.ts';
import { comparedIn, weightsIn } from '../filter/sourcing.ts';
import { indicatorTable } from '../indicators/declaring.ts';
import { likeOption } from '../indicators/options.ts';
import {
  amountOption,
  askQuery,
  choiceOption,
  definePanel,
  grainOption,
  limitOption,
  paramOption,
  type ViewDeclaration,
  type ViewScope,
} from '../panels/index.ts';

const SIDES = ['exporter', 'importer', 'manufacturer'] as const;

const FIRST_ROWS = 50;

export const MOST_ROWS = 400;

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

const candidatesPanel = indicatorTable('candidates', {
  options: { ...SCORING, limit: limitOption(FIRST_ROWS, MOST_ROWS) },
  question: ({ by, weights, like, limit }) => ({ by, weights, like, limit }),
  hint: ({ t }) => t('sourcing.tickToCompare', { most: MAX_COMPARED }),
  className: (_, scope) => (isComparing(scope) ? '' : 'tall'),
  look: 'candidates',
});

const sideBySidePanel = indicatorTable('candidates', {
  id: 'sideBySide',
  title: ({ t }) => t('sourcing.sideBySide'),
  options: { ...SCORING, compared: comparedOption },
  applies: isComparing,
  question: ({ by, weights, like, compared }) => ({ by, weights, like, only: compared.map((name) => ({ name })) }),
  look: 'sideBySide',
});

const comparedGrain = grainOption(24);

const comparedOverTimePanel = definePanel({
  id: 'overTime',
  title: ({ t }) => t('views.overTime'),
  options: { by: sideOption, compared: comparedOption, amount: amountOption, grain: comparedGrain },
  applies: isComparing,
  ask: (asking) =>
    askQuery(asking, { filter: withValues(asking.filter, asking.by, asking.compared), by: [asking.by, asking.grain] }),
  about: ({ by, grain }) => ({ by: [by, grain] }),
  chart: (answer, pen) =>
    answer.result.total.records > 0 ? drawCompanies(answer, pen.amount, pen) : pen.t('sourcing.notInMarket'),
  controls: [amountOption, comparedGrain],
});

export const findCompaniesView: ViewDeclaration = {
  title: ({ t }) => t('sourcing.title'),
  needs: (scope) => (namedSides(scope).length > 0 ? [sideOption.read(scope)] : SIDES),
  choices: [sideOption],
  parts: ['narrowing', candidatesPanel, sideBySidePanel, comparedOverTimePanel],
};
