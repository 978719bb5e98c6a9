import { AppError, message } from '../../contract/catalogue.ts';
import type { Message } from '../../contract/core/messages.ts';
import { otherSide, ROLES, type Question, type Role } from '../../contract/analysis/indicators/index.ts';
import { companyIn, narrowed } from '../../contract/analysis/indicators/reach.ts';
import type { Dimension } from '../../contract/trade/fields.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { countEach, countStated, type Reader } from '../query/index.ts';
import { partnerFieldOf } from '../../contract/trade/sides.ts';

/** Whose trade a question is about: one company's in one role, or the whole selection's. */
export interface Subject {
  filter: Filter;
  role?: Role;
  notes: Message[];
}

export async function subjectOf(reader: Reader, { filter, company, as }: Question): Promise<Subject> {
  if (company === undefined) return { filter, notes: [] };
  const counts = await countEach(
    reader,
    filter,
    ROLES.map((role) => companyIn(filter, role, company)),
  );
  const held = ROLES.filter((_, index) => counts[index]);
  const role = as ?? held[0];
  if (!role || held.length === 0) throw new AppError('companyNotInRecords', { company });
  if (!held.includes(role)) throw new AppError('companyNotInRole', { company });
  const isAmbiguous = !as && role === 'importer' && held.includes('exporter');
  return {
    filter: narrowed(filter, { [role]: [company] }),
    role,
    notes: isAmbiguous ? [message('companyTakenAsBuyer', { company })] : [],
  };
}

/** The parties that a question means unless it says: a company's partners, else sellers, buyers or countries. */
export async function partiesOf(reader: Reader, { filter, role }: Subject): Promise<Dimension> {
  const fields: Dimension[] = role ? [otherSide(role)] : ['exporter', 'importer'];
  const stated = await countStated(reader, filter, fields);
  return fields.find((field) => stated[field]) ?? partnerFieldOf(filter);
}
