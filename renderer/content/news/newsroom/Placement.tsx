import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import type { Translated } from '../../../../contract/core/messages.ts';
import { pictureUrl, type Labels } from '../../../../contract/platform/kit/index.ts';
import { NEWS_KINDS, NEWS_LEVELS, newsResource, type Writing } from '../../../../contract/content/news/index.ts';
import { useLocale } from '../../../client/i18n.ts';
import { Field, InputField, SelectField, type FormState } from '../../../ui/form/index.ts';
import { formatDateTime } from '../../../client/format.ts';
import { RefPicker } from '../../../platform/kit/index.ts';
import { PictureButton } from './PictureButton.tsx';

/** Where an article stands, who reads it, and from when. */
export function Placement({ form, labels }: { form: FormState<Writing>; labels: Labels }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const labelOf = (name: string): string => newsResource.columns[name]?.label[locale] ?? name;
  const optionsOf = <Value extends string>(choices: Record<Value, Translated>) =>
    (Object.keys(choices) as Value[]).map((value) => ({ value, label: choices[value][locale] }));
  const picker = (name: 'topicId' | 'industryId' | 'labelId' | 'productIds') => {
    const { value, fault, onValueChange } = form.field(name);
    const many = Array.isArray(value);
    return (
      <Field label={labelOf(name)} fault={fault} hint={many && t('news.editor.productsHint')}>
        {(input) => (
          <RefPicker
            {...{ name, many, labels, input }}
            resource={newsResource}
            value={[value ?? []].flat()}
            onChange={(ids) => onValueChange(many ? ids.map(Number) : (ids.map(Number)[0] ?? null))}
          />
        )}
      </Field>
    );
  };
  const [kindLabel, levelLabel, releaseTimeLabel] = [labelOf('kind'), labelOf('level'), labelOf('releaseTime')];
  const release = form.field('releaseTime');
  const cover = form.field('pictureId');
  return (
    <div className="panel newsroom-placement">
      <SelectField label={kindLabel} options={optionsOf(NEWS_KINDS)} {...form.field('kind')} />
      <SelectField
        label={levelLabel}
        options={optionsOf(NEWS_LEVELS)}
        hint={t('news.editor.levelHint')}
        {...form.field('level')}
      />
      <InputField
        {...release}
        type="datetime-local"
        label={releaseTimeLabel}
        hint={t('news.editor.releaseHint')}
        value={release.value === null ? '' : localTime(release.value)}
        onValueChange={(typed) => release.onValueChange(typed ? new Date(typed).getTime() : null)}
      />
      <Field label={t('news.editor.cover')} fault={cover.fault}>
        {() => (
          <div className="toolbar">
            {cover.value && <img src={pictureUrl(cover.value)} alt="" />}
            <PictureButton text={t('news.editor.chooseCover')} onPicture={cover.onValueChange} />
            {cover.value && (
              <Button
                variant="minimal"
                icon="cross"
                title={t('common.delete')}
                onClick={() => cover.onValueChange(null)}
              />
            )}
          </div>
        )}
      </Field>
      {picker('topicId')}
      {picker('industryId')}
      {picker('labelId')}
      {picker('productIds')}
    </div>
  );
}

/** A year that is still being typed has fewer than four digits. */
const localTime = (time: number): string => formatDateTime(time).slice(0, -3).replace(' ', 'T').padStart(16, '0');
