import { useTranslation } from 'react-i18next';
import { marketLabel, orderCalls, periodLabel, type DataItem } from '../../../contract/shop/orders/index.ts';
import { submitCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { useAppNavigate } from '../../client/navigation.tsx';
import { FormDialog, InputField, useForm } from '../../ui/form/index.ts';

export function TrialDialog({ item, onClose }: { item: DataItem; onClose: () => void }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const navigate = useAppNavigate();
  const form = useForm({
    schema: orderCalls.applyForTrial.input,
    initial: { fieldOfWork: '' },
    prepare: (typed) => ({ ...typed, item }),
    submit: async (input) => navigate(`/order/order-details/${(await submitCall('applyForTrial', input)).orderNo}`),
  });
  return (
    <FormDialog title={t('shop.trial.title')} action={t('service.send')} form={form} onClose={onClose}>
      <p>{t('shop.trial.explained', { line: `${marketLabel(item, locale)} · ${periodLabel(item)}` })}</p>
      <InputField label={t('shop.trial.field')} autoFocus {...form.field('fieldOfWork')} />
    </FormDialog>
  );
}
