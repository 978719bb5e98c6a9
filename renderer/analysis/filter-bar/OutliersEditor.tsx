import { FormGroup, HTMLSelect } from '@blueprintjs/core';
import { useId, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { isFieldRef } from '../../../contract/trade/field-refs.ts';
import {
  DEFAULT_LIKE_GOODS,
  LIKE_GOODS,
  LIKE_GOODS_LABELS,
  likeGoodsSchema,
} from '../../../contract/trade/like-goods.ts';
import { OUTLIER_CHOICES, type PriceBasis } from '../../../contract/trade/query.ts';
import { basisName, priceBasisSchema } from '../../../contract/trade/units.ts';
import { useCall } from '../../client/api/index.ts';
import { useFields } from '../../client/fields.ts';
import { useFilter, useParam, withOutliers } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { Switcher } from '../../ui/Switcher.tsx';
import { EditorForm } from './EditorForm.tsx';

const UNITS_OFFERED = 20;

export function OutliersEditor({ onDone }: { onDone: () => void }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const id = useId();
  const { outliers: present, ...filter } = useFilter();
  const total = useCall('selection', { filter }, { quiet: true }).data?.total;
  const viewBasis = priceBasisSchema.safeParse(useParam('per')[0]).data;
  const [keep, setKeep] = useState(present?.keep ?? 'exclude');
  const [like, setLike] = useState(present?.like ?? DEFAULT_LIKE_GOODS);
  const [chosenBasis, setBasis] = useState(present ? (present.priceBasis ?? 'kg') : viewBasis);

  const units = Object.keys(total?.quantity ?? {})
    .filter((unit) => total?.weightKg === null || !/^(kg|t)$/i.test(unit))
    .slice(0, UNITS_OFFERED)
    .map((unit): PriceBasis => `unit:${unit}`);
  const declared: PriceBasis[] = total?.weightKg === null && units.length > 0 ? units : ['kg', ...units];
  const counts = useFields().fields.counts().slice(0, UNITS_OFFERED);
  const bases = [...new Set([...declared, ...counts, ...(isFieldRef(chosenBasis) ? [chosenBasis] : [])])];
  const priceBasis = bases.find((basis) => basis === chosenBasis) ?? bases[0] ?? 'kg';
  const found = useCall('outliers', total ? { filter, like, priceBasis, limit: 0 } : null, { quiet: true });

  return (
    <EditorForm
      title={t('filter.outliers.title')}
      apply={(current) => withOutliers(current, keep, { like, priceBasis })}
      clear={({ outliers, ...rest }) => rest}
      onDone={onDone}
    >
      <Switcher
        label={t('filter.side')}
        options={OUTLIER_CHOICES}
        labelOf={(choice) => t(`filter.outliers.${choice}`)}
        value={keep}
        onChange={setKeep}
      />
      <FormGroup label={t('filter.outliers.like')} labelFor={`${id}-like`}>
        <HTMLSelect
          id={`${id}-like`}
          fill
          options={LIKE_GOODS.map((value) => ({ value, label: LIKE_GOODS_LABELS[value][locale] }))}
          value={like}
          onChange={({ target }) => setLike(likeGoodsSchema.parse(target.value))}
        />
      </FormGroup>
      {bases.length > 1 && (
        <FormGroup label={t('views.units.pricePer')} labelFor={`${id}-per`}>
          <HTMLSelect
            id={`${id}-per`}
            fill
            options={bases.map((value) => ({ value, label: basisName(value) }))}
            value={priceBasis}
            onChange={({ target }) => setBasis(priceBasisSchema.parse(target.value))}
          />
        </FormGroup>
      )}
      <p role="status" className="filter-count">
        {found.data && !found.isStale
          ? t('filter.outliers.found', { outliers: found.data.outliers, judged: found.data.judged })
          : !found.failure && t('common.loading')}
      </p>
      <p className="muted filter-rule">{t('filter.outliers.rule')}</p>
    </EditorForm>
  );
}
