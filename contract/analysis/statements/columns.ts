import type { Field } from '../../data/fields/index.ts';

/** The fields that are columns of the view `records`. Names in SQL ignore case, so a header that is another field's gets " (file)". */
export function columnsOfRecords(fields: Field[]): { column: string; field: Field }[] {
  const usable = fields.filter(({ type, fault }) => type !== 'measure' && !fault);
  const taken = new Set(usable.flatMap(({ kind, name }) => (kind === 'column' ? [] : name.toLowerCase())));
  return usable.map((field) => {
    let column = field.name;
    if (field.kind !== 'column') return { column, field };
    while (taken.has(column.toLowerCase())) column += ' (file)';
    taken.add(column.toLowerCase());
    return { column, field };
  });
}
