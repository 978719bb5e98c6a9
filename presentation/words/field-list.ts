import { message } from '../../contract/catalogue.ts';
import type { Message } from '../../contract/core/messages.ts';
import type { Field } from '../../contract/data/fields/index.ts';
import { nameIn, refTo, type FieldRef, type FieldUse } from '../../contract/trade/field-refs.ts';

/** The ways to make a field, as the Fields page's `new` names them. */
export const WAYS = ['extract', 'rules', 'lookup', 'formula'] as const;
export type Way = (typeof WAYS)[number];
export const WAY_ICONS = { extract: 'highlight', rules: 'tag', lookup: 'join-table', formula: 'function' } as const;

export const FIELD_SOURCES = ['own', 'costs', 'columns'] as const;
export type FieldSource = (typeof FIELD_SOURCES)[number];

export interface ListedField extends Field {
  ref: FieldRef;
  /** Where pickers list it. None for what they list as a built-in field, and for a cost that no file has. */
  source: FieldSource | undefined;
}

function sourceOf({ kind, sameAs, absent }: Field): FieldSource | undefined {
  if (kind === 'builtIn') return absent === false ? 'costs' : undefined;
  if (kind === 'column') return sameAs ? undefined : 'columns';
  return 'own';
}

function misuseOf({ name, type, fault }: Field, use: FieldUse): Message | undefined {
  if (fault) return fault;
  if (type === 'measure') return use === 'figure' ? undefined : message('fieldIsMeasure', { name });
  return use === 'value' || type === 'number' ? undefined : message('fieldIsNoNumber', { name });
}

const folded = (name: string): string => name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();

/** The caller's catalogue, as pickers and addresses read it. */
export class FieldList {
  readonly #all: ListedField[];

  constructor(fields: Field[] = []) {
    this.#all = fields.map((field) => ({ ...field, ref: refTo(field.name), source: sourceOf(field) }));
  }

  /** As the server finds it: by its name or a former one, and failing that in any letter case. */
  find(ref: FieldRef): ListedField | undefined {
    const by = (is: (name: string) => boolean) =>
      this.#all.find(({ name }) => is(name)) ?? this.#all.find(({ formerNames }) => formerNames?.some(is));
    return by((name) => name === nameIn(ref)) ?? by((name) => folded(name) === folded(nameIn(ref)));
  }

  /** Under its present name. */
  present(ref: FieldRef): FieldRef {
    return this.find(ref)?.ref ?? ref;
  }

  /** Why it cannot serve, if it cannot. */
  faultOf(ref: FieldRef, use: FieldUse): Message | undefined {
    const field = this.find(ref);
    return field ? misuseOf(field, use) : message('fieldGone');
  }

  /** What a picker offers beside the built-in fields, the user's own first. */
  offered(use: FieldUse): ListedField[] {
    return this.sections(use).flatMap(({ fields }) => fields);
  }

  sections(use: FieldUse): { source: FieldSource; fields: ListedField[] }[] {
    return FIELD_SOURCES.flatMap((source) => {
      const fields = this.#all.filter((field) => field.source === source && !misuseOf(field, use));
      return fields.length > 0 ? { source, fields } : [];
    });
  }

  /** Numbers without a unit, such as pieces, which a price can be per. */
  counts(): FieldRef[] {
    return this.offered('number').flatMap(({ ref, unit }) => (unit === '' ? ref : []));
  }
}
