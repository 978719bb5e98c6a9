import { Button, Checkbox } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { purchaseCalls, type Seats } from '../../../contract/shop/purchases/index.ts';
import { submitCall, useCall } from '../../client/api/index.ts';
import { FormDialog, useForm } from '../../ui/form/index.ts';

interface SeatsDialogProps {
  lineId: number;
  name: string;
  /** Leads to an order of so many seats in all. */
  onBuy: (seats: number) => void;
  onClose: () => void;
}

function SeatsForm({ lineId, name, onBuy, onClose, seats, members }: SeatsDialogProps & Seats) {
  const { t } = useTranslation();
  const form = useForm({
    schema: purchaseCalls.chooseSeats.input,
    initial: { chosen: members.filter(({ state }) => state === 'seated').map(({ userId }) => userId) },
    prepare: ({ chosen }) => ({ lineId, userIds: chosen }),
    submit: (input) => submitCall('chooseSeats', input).then(onClose),
  });
  const { value: chosen, onValueChange: choose } = form.field('chosen');
  const mayGrow = members.filter(({ state }) => state !== 'elsewhere').length > seats;
  return (
    <FormDialog title={t('purchases.seats.title')} action={t('common.save')} form={form} onClose={onClose}>
      <p>
        <b>{name}</b>
      </p>
      <p className="muted">{t('purchases.seats.taken', { taken: chosen.length, seats })}</p>
      {members.map(({ userId, name: member, state }) => (
        <Checkbox
          key={userId}
          checked={chosen.includes(userId)}
          disabled={state === 'elsewhere' || (chosen.length >= seats && !chosen.includes(userId))}
          onChange={({ target }) => choose(target.checked ? [...chosen, userId] : chosen.filter((id) => id !== userId))}
        >
          {state === 'elsewhere' ? t('purchases.seats.elsewhere', { name: member }) : member}
        </Checkbox>
      ))}
      {mayGrow && <Button icon="plus" text={t('purchases.seats.add')} onClick={() => onBuy(seats + 1)} />}
    </FormDialog>
  );
}

export function SeatsDialog(props: SeatsDialogProps) {
  const { data } = useCall('lineSeats', { lineId: props.lineId });
  return data && <SeatsForm key={JSON.stringify(data)} {...props} {...data} />;
}
