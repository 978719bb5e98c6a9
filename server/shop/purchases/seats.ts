import { AppError } from '../../../contract/catalogue.ts';
import type { Seats } from '../../../contract/shop/purchases/index.ts';
import { TEXTS } from '../../../contract/texts/index.ts';
import { inTransaction, type Db } from '../../db/index.ts';
import type { Workspace } from '../../workspace.ts';
import { notify } from '../../platform/messages/index.ts';
import { namesOf, standingOf } from './held.ts';
import { lineName } from './line-name.ts';
import { holdersOf, isPaidUp, type Holding } from './seating.ts';

/** Makes the changes to one enterprise's lines take turns. */
export async function lockEnterprise(transaction: Db, enterpriseId: number): Promise<void> {
  await transaction
    .updateTable('enterprises')
    .set((row) => ({ seats: row.ref('seats') }))
    .where('id', '=', enterpriseId)
    .execute();
}

export const termsOf = (db: Db, holdingId: number) =>
  db.updateTable('entitlements').where((row) => row.or([row('id', '=', holdingId), row('first_id', '=', holdingId)]));

async function managed(
  db: Db,
  now: number,
  userId: number,
  lineId: number,
): Promise<Seats & { holding: Holding; enterpriseId: number }> {
  const { members, holdings } = await standingOf(db, userId, now, 'every');
  const holding = holdings.find((one) => one.id === lineId && one.manager === userId && isPaidUp(one, now));
  if (!holding?.enterpriseId) throw new AppError('notFound');
  const [holders, names] = [holdersOf(holdings, holding.item, now), await namesOf(db, members)];
  return {
    holding,
    enterpriseId: holding.enterpriseId,
    seats: holding.mostSeats,
    members: members.map((id) => ({
      userId: id,
      name: names.get(id) ?? '',
      state: holding.seated.includes(id) ? 'seated' : holders.has(id) ? 'elsewhere' : 'free',
    })),
  };
}

export const seatsOf = ({ db, clock }: Workspace, userId: number, lineId: number): Promise<Seats> =>
  managed(db, clock.now(), userId, lineId);

export async function chooseSeats(
  workspace: Workspace,
  userId: number,
  lineId: number,
  userIds: number[],
): Promise<void> {
  const now = workspace.clock.now();
  const wanted = [...new Set(userIds)];
  await inTransaction(workspace.db, async (db) => {
    await lockEnterprise(db, (await managed(db, now, userId, lineId)).enterpriseId);
    const { holding, seats, members } = await managed(db, now, userId, lineId);
    if (wanted.length > seats) throw new AppError('tooManySeated', { seats });
    for (const id of wanted) {
      const member = members.find((one) => one.userId === id);
      if (!member) throw new AppError('choiceUnknown', { field: 'userIds' });
      if (member.state === 'elsewhere') throw new AppError('holdsAlready', { name: member.name });
    }
    // Those who stay keep their places, since a later term may have more seats than the running one.
    const staying = holding.seated.filter((id) => id !== null && wanted.includes(id));
    const seated = [...new Set([...staying, ...wanted]), ...Array<null>(seats - wanted.length).fill(null)];
    await termsOf(db, lineId)
      .set({ seated: JSON.stringify(seated) })
      .execute();

    for (const { userId: id, state } of members) {
      await workspace.events.publish('trade', { userId: id, db });
      if (id === userId || !holding.item || wanted.includes(id) === (state === 'seated')) continue;
      await notify({ ...workspace, db }, id, {
        title: wanted.includes(id) ? TEXTS.purchases.notices.seatGiven : TEXTS.purchases.notices.seatTaken,
        content: await lineName(db, holding.item),
        link: '/my-database/my-purchases',
      });
    }
  });
}
