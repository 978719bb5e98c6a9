import { AppError } from '../../../contract/catalogue.ts';
import { MAX_COUNTRY_GROUPS, type countryCalls, type OwnGroup } from '../../../contract/data/countries/index.ts';
import { membersOf, type CountryGroups } from '../../../contract/trade/country-groups.ts';
import { textsIn } from '../../../engine/db/index.ts';
import type { Db } from '../../db/index.ts';
import type { Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';

async function ownGroups(db: Db, userId: number): Promise<OwnGroup[]> {
  const rows = await db
    .selectFrom('country_groups')
    .selectAll()
    .where('user_id', '=', userId)
    .orderBy('name_key')
    .execute();
  return rows.map(({ id, name, countries }) => ({ id, name, countries: textsIn(countries) }));
}

export async function countryGroupsOf(db: Db, userId: number): Promise<CountryGroups> {
  return Object.fromEntries((await ownGroups(db, userId)).map(({ name, countries }) => [name, countries]));
}

export function countriesFeature({ db, events }: Workspace): Feature<typeof countryCalls> {
  return {
    handlers: {
      countryGroups: (_input, { caller }) => ownGroups(db, caller.userId),
      async saveCountryGroup({ name, countries }, { caller: { userId } }) {
        if (membersOf(name)) throw new AppError('countryGroupBuiltIn', { name, field: 'name' });
        const key = name.toLowerCase();
        const others = (await ownGroups(db, userId)).filter((group) => group.name.toLowerCase() !== key);
        if (others.length >= MAX_COUNTRY_GROUPS)
          throw new AppError('tooManyCountryGroups', { limit: MAX_COUNTRY_GROUPS });
        const group = { name, countries: JSON.stringify([...new Set(countries)]) };
        await db
          .insertInto('country_groups')
          .values({ user_id: userId, name_key: key, ...group })
          .onConflict((conflict) => conflict.columns(['user_id', 'name_key']).doUpdateSet(group))
          .execute();
        await events.publish('trade', { userId });
        return null;
      },
      async deleteCountryGroup({ id }, { caller: { userId } }) {
        await db
          .deleteFrom('country_groups')
          .where((row) => row.and({ id, user_id: userId }))
          .execute();
        await events.publish('trade', { userId });
        return null;
      },
    },
  };
}
