import { Checkbox, Icon } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { HS_LEVELS } from '../../../contract/analysis/goods/index.ts';
import { keyLabel, OTHERS } from '../../../contract/trade/labels.ts';
import type { Group, QueryInput } from '../../../contract/trade/query.ts';
import type { RevisionBreak } from '../../../contract/trade/revisions.ts';
import { useCall } from '../../client/api/index.ts';
import { narrowToGroup, useFilterEdit } from '../../client/filter/index.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { Panel } from '../../ui/Page.tsx';
import { FailedState, LoadingState } from '../../ui/states.tsx';
import { ExportTableButton } from '../exports/index.ts';
import { OverTimeChart, useScope, View } from '../views/index.ts';
import { codeOf, DIGITS, drilledTo, levelBelow } from './drill.ts';
import { FiguresTable } from './FiguresTable.tsx';
import './goods.css';
import { OwnProducts } from './OwnProducts.tsx';

const NEEDS = ['hs'] as const;

function Crumbs({ code }: { code: string }) {
  const { t } = useTranslation();
  const editFilter = useFilterEdit();
  const steps = HS_LEVELS.flatMap((level) =>
    code.length >= DIGITS[level] || (level === 'hs' && code.length > DIGITS.hs6)
      ? [{ level, code: code.slice(0, DIGITS[level]) }]
      : [],
  );
  return (
    <nav className="hs-crumbs" aria-label={t('goods.hs.path')}>
      {[undefined, ...steps].map((step, place) => (
        <span key={place}>
          {step && <Icon icon="chevron-right" size={12} />}
          <button
            type="button"
            className="row-name"
            aria-current={place === steps.length ? 'location' : undefined}
            onClick={() => editFilter((filter) => drilledTo(filter, step))}
          >
            {step ? t(`goods.hs.step.${step.level}`, { code: step.code }) : t('goods.hs.allChapters')}
          </button>
        </span>
      ))}
    </nav>
  );
}

function BreakMark({ code, change, revision }: RevisionBreak & { code: string }) {
  const { t } = useTranslation();
  const params = { code, revision: String(revision) };
  const explanation = translateMessage(
    { code: change === 'appears' ? 'codeAppears' : 'codeVanishes', params },
    useLocale(),
  );
  return (
    <span className="badge revision-mark" title={explanation}>
      {t(`goods.hs.${change}`, { revision })}
    </span>
  );
}

function HsCodes() {
  const { t } = useTranslation();
  const locale = useLocale();
  const editFilter = useFilterEdit();
  const { filter, priceBasis, currency, caption } = useScope();
  const [ticked, setTicked] = useState<string[]>([]);
  const parent = codeOf(filter);
  const { data, dataInput, isStale, failure, refetch } = useCall(
    'hsCodes',
    { filter, priceBasis, currency, level: levelBelow(parent) },
    { quiet: true },
  );
  const { level = levelBelow(parent), ...scope } = dataInput ?? {};
  const query: QueryInput = { ...scope, by: [level], measures: ['label'], compare: 'previousYear' };

  const nameOf = ({ keys: [code = null], label }: Group) => (
    <span className="hs-name">
      <Checkbox
        aria-label={t('goods.hs.tick', { code: keyLabel(level, code, locale) })}
        disabled={!/^\d{2,14}$/.test(code ?? '')}
        checked={ticked.includes(code ?? '')}
        onChange={({ target }) =>
          setTicked(target.checked ? [...ticked, code ?? ''] : ticked.filter((one) => one !== code))
        }
      />
      <button
        type="button"
        className="row-name ellipsis"
        onClick={() => editFilter((current) => drilledTo(current, { level, code }))}
      >
        <b>{keyLabel(level, code, locale)}</b> {code !== null && label}
      </button>
      {data?.breaks.map((found) => found.code === code && <BreakMark key={found.change} {...found} />)}
    </span>
  );
  const title = t(`goods.hs.levels.${level}`);
  return (
    <>
      <Panel
        title={t('goods.hs.table')}
        hint={<Crumbs code={parent} />}
        busy={isStale}
        actions={
          <ExportTableButton
            name={`${title} ${caption}`}
            request={(format) => ({ kind: 'table', format, language: locale, query })}
          />
        }
        footer={data?.breaks.length ? t('goods.hs.breaksHint') : t('goods.hs.hint')}
      >
        {failure && <FailedState failure={failure} onRetry={refetch} />}
        {!failure && !data && <LoadingState />}
        {!failure && data && (
          <FiguresTable
            label={title}
            heading={title}
            answer={{ query, result: data }}
            nameOf={nameOf}
            filterOf={({ keys }) => narrowToGroup(query.filter ?? {}, [level], keys)}
            othersName={OTHERS[locale]}
          />
        )}
      </Panel>
      <div className="charts wide-first">
        <OverTimeChart field={levelBelow(parent)} />
        <OwnProducts ticked={ticked} onUsed={() => setTicked([])} />
      </div>
    </>
  );
}

export function HsCodesPage() {
  const { t } = useTranslation();
  return (
    <View title={t('goods.hs.title')} needs={NEEDS}>
      <HsCodes />
    </View>
  );
}
