import { Checkbox, Icon } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { HS_LEVELS, type HsLevel } from '../../../contract/analysis/goods/index.ts';
import { keyLabel, OTHERS } from '../../../contract/trade/labels.ts';
import type { Group } from '../../../contract/trade/query.ts';
import type { RevisionBreak } from '../../../contract/trade/revisions.ts';
import { codeName } from '../../../contract/trade/code-names.ts';
import { codeOf, DIGITS, drilledTo } from '../../../presentation/filter/drill.ts';
import { hsCodesView, type Codes } from '../../../presentation/views/hs-codes.ts';
import type { Asked } from '../../client/api/index.ts';
import { narrowToGroup, useFilterEdit } from '../../client/filter/index.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { Answered, defineLook, PanelFrame, useScope, type ViewScreen } from '../panels/index.ts';
import { FiguresTable } from './FiguresTable.tsx';
import { OwnProducts } from './OwnProducts.tsx';
import './goods.css';

/** The codes that are ticked in the table, for a product of the user's own. */
function useTicked(): [string[], (codes: string[]) => void] {
  const { params, hold } = useScope();
  return [params.ticked ? params.ticked.split(',') : [], (codes) => hold({ ticked: codes.join() })];
}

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

function HsCodes({ asked, level }: { asked: Asked<Codes>; level: HsLevel }) {
  const { t, locale, filter } = useScope();
  const editFilter = useFilterEdit();
  const [ticked, setTicked] = useTicked();
  const breaks = asked.answer?.breaks ?? [];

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
        <b>{keyLabel(level, code, locale)}</b> {codeName(code, label, locale)}
      </button>
      {breaks.map((found) => found.code === code && <BreakMark key={found.change} {...found} />)}
    </span>
  );
  const title = t(`goods.hs.levels.${level}`);
  return (
    <PanelFrame
      hint={<Crumbs code={codeOf(filter)} />}
      footer={`${breaks.length > 0 ? t('goods.hs.breaksHint') : t('goods.hs.hint')} ${t('codes.modelWritten')}`}
    >
      <Answered asked={asked}>
        {(answer) => (
          <FiguresTable
            label={title}
            heading={title}
            answer={answer}
            nameOf={nameOf}
            filterOf={({ keys }) => narrowToGroup(answer.query.filter ?? {}, [level], keys)}
            othersName={OTHERS[locale]}
          />
        )}
      </Answered>
    </PanelFrame>
  );
}

function OwnProductsOfTicked() {
  const [ticked, setTicked] = useTicked();
  return <OwnProducts ticked={ticked} onUsed={() => setTicked([])} />;
}

export const hsCodesScreen: ViewScreen = {
  ...hsCodesView,
  looks: {
    hsCodes: defineLook<{ level: HsLevel }, Codes>({
      render: (asked, { level }) => <HsCodes asked={asked} level={level} />,
    }),
    ownProducts: defineLook({ render: () => <OwnProductsOfTicked /> }),
  },
};
