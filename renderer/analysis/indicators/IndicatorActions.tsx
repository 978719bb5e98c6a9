import { Button, MenuItem } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { EXPORT_FORMATS } from '../../../contract/analysis/exports/index.ts';
import { EXPLANATIONS, type IndicatorName } from '../../../contract/analysis/indicators/index.ts';
import { LIKE_GOODS_RULE } from '../../../contract/trade/like-goods.ts';
import { useViewAddress } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { useAppNavigate } from '../../client/navigation.tsx';
import { MenuButton } from '../../ui/MenuButton.tsx';
import { PopoverButton } from '../../ui/PopoverButton.tsx';
import { saveExport } from '../exports/index.ts';
import type { Indicator } from './asking.ts';

function FormulaButton({ name }: { name: IndicatorName }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { title, formula, rules, example } = EXPLANATIONS[name];
  const label = t('indicators.formulaOf', { name: title[locale] });
  const explanation = (
    <div className="formula" role="note" aria-label={label} tabIndex={0}>
      <strong>{title[locale]}</strong>
      <p className="formula-line">{formula[locale]}</p>
      <p>{rules[locale]}</p>
      {(name === 'benchmark' || name === 'candidates') && <p>{LIKE_GOODS_RULE[locale]}</p>}
      <p className="muted">{example[locale]}</p>
    </div>
  );
  return (
    <PopoverButton placement="bottom-end" content={() => explanation}>
      <Button variant="minimal" size="small" icon="function" aria-label={label} title={label} />
    </PopoverButton>
  );
}

/** An indicator's formula and its export. `subject` goes into the file's name. */
export function IndicatorActions({ indicator, subject }: { indicator: Indicator; subject: string }) {
  const { t } = useTranslation();
  const language = useLocale();
  const { name, answer, busy } = indicator;
  const title = EXPLANATIONS[name].title[language];
  const question = answer && !answer.finding.unavailable && !busy ? answer.question : undefined;
  return (
    <>
      <FormulaButton name={name} />
      <MenuButton icon="export" size="small" label={t('indicators.export', { name: title })} disabled={!question}>
        {EXPORT_FORMATS.map((format) => (
          <MenuItem
            key={format}
            text={t(`exports.formats.${format}`)}
            onClick={() =>
              question &&
              void saveExport({ kind: 'indicator', format, name, question, language }, `${title} ${subject}`)
            }
          />
        ))}
      </MenuButton>
    </>
  );
}

/** The way to the records of a chart that has no table beside it. */
export function RecordsMenu({ indicator: { answer } }: { indicator: Indicator }) {
  const { t } = useTranslation();
  const addressOf = useViewAddress();
  const navigate = useAppNavigate();
  const links = (answer?.table.rows ?? []).flatMap(({ cells, records }) =>
    Object.values(records).map((filter) => ({ text: String(cells[0]), to: addressOf('records', { filter }) })),
  );
  return (
    <MenuButton icon="th" size="small" label={t('indicators.recordsOf')} disabled={links.length === 0}>
      {links.map(({ text, to }) => (
        <MenuItem key={text} text={text} onClick={() => navigate(to)} />
      ))}
    </MenuButton>
  );
}
