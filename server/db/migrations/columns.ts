import type { ColumnDefinitionBuilder } from 'kysely';

type Modifier = (column: ColumnDefinitionBuilder) => ColumnDefinitionBuilder;

export const required: Modifier = (column) => column.notNull();
export const primary: Modifier = (column) => column.notNull().primaryKey();
export const startsAtZero: Modifier = (column) => column.notNull().defaultTo(0);

export function belongsTo(target: `${string}.${string}`): Modifier {
  return (column) => column.notNull().references(target).onDelete('cascade');
}

export const unique: Modifier = (column) => column.unique();

/** Goes when its target does, and may have none. */
export function mayBelongTo(target: `${string}.${string}`): Modifier {
  return (column) => column.references(target).onDelete('cascade');
}

/** Keeps its target from being deleted. */
export function refersTo(target: `${string}.${string}`): Modifier {
  return (column) => column.references(target);
}
