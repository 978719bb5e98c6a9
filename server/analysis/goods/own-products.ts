import { MAX_OWN_PRODUCTS, type OwnProduct } from '../../../contract/analysis/goods/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import type { Rule } from '../../../contract/data/fields/index.ts';
import { changeFields } from '../../data/fields/index.ts';
import { ownFieldsOf, type StoredField } from '../../data/entitlements/index.ts';
import type { Db } from '../../db/index.ts';
import type { Workspace } from '../../workspace.ts';

/** A user's own products are the rules of this field that have an id. It may have been renamed. */
const NAME = 'Own product';

function fieldIn(stored: StoredField[]): { id?: number; rules: Rule[] } {
  const field = stored.find(({ name, formerNames }) => [name, ...formerNames].includes(NAME));
  return { id: field?.id, rules: field?.definition.kind === 'rules' ? field.definition.rules : [] };
}

const productsOf = (rules: Rule[]): OwnProduct[] =>
  rules.flatMap(({ id, label, filter }) => {
    const codes = filter?.include?.hs?.filter((code) => code !== null).filter((code) => /^\d{2,14}$/.test(code)) ?? [];
    return id === undefined || codes.length === 0 ? [] : { id, name: label, codes };
  });

export const listOwnProducts = async (db: Db, userId: number): Promise<OwnProduct[]> =>
  productsOf(fieldIn(await ownFieldsOf(db, userId)).rules).sort((a, b) => a.name.localeCompare(b.name));

function changeRules<Result>(workspace: Workspace, userId: number, change: (rules: Rule[]) => Result): Promise<Result> {
  return changeFields(workspace, userId, async (db, stored) => {
    const { id, rules } = fieldIn(stored);
    if (stored.some((field) => field.id === id && field.definition.kind !== 'rules'))
      throw new AppError('fieldNameTaken', { name: NAME });
    const result = change(rules);
    const definition = JSON.stringify({ kind: 'rules', rules });
    if (id !== undefined) await db.updateTable('own_fields').set({ definition }).where('id', '=', id).execute();
    else if (rules.length > 0)
      await db
        .insertInto('own_fields')
        .values({ user_id: userId, name: NAME, former_names: '[]', definition })
        .execute();
    return result;
  });
}

export function saveOwnProduct(
  workspace: Workspace,
  userId: number,
  { id, name, ...given }: Omit<OwnProduct, 'id'> & { id?: number },
): Promise<OwnProduct> {
  return changeRules(workspace, userId, (rules) => {
    const products = productsOf(rules);
    const edited = rules.find((rule) => id !== undefined && rule.id === id);
    if (id !== undefined && !edited) throw new AppError('notFound');
    if (!edited && products.length >= MAX_OWN_PRODUCTS)
      throw new AppError('tooManyOwnProducts', { limit: MAX_OWN_PRODUCTS });
    if (products.some((other) => other.name === name && other.id !== id))
      throw new AppError('productNameTaken', { name, field: 'name' });
    const codes = [...new Set(given.codes)].sort();
    const saved = { id: id ?? Math.max(0, ...rules.map((rule) => rule.id ?? 0)) + 1, name, codes };
    const rule = {
      id: saved.id,
      label: name,
      filter: { ...edited?.filter, include: { ...edited?.filter?.include, hs: codes } },
    };
    if (edited) Object.assign(edited, rule);
    else {
      // The first rule that holds wins, so a product goes before any that takes in its codes.
      const wider = rules.findIndex(({ filter }) =>
        filter?.include?.hs?.some((prefix) => prefix && codes.some((code) => code.startsWith(prefix))),
      );
      rules.splice(wider < 0 ? rules.length : wider, 0, { ...rule, words: '' });
    }
    return saved;
  });
}

export function deleteOwnProduct(workspace: Workspace, userId: number, id: number): Promise<void> {
  return changeRules(workspace, userId, (rules) => {
    const place = rules.findIndex((rule) => rule.id === id);
    if (place >= 0) rules.splice(place, 1);
  });
}
