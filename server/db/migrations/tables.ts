import type { CreateTableBuilder } from 'kysely';
import type { Connection } from '../dialects.ts';

type Builder = CreateTableBuilder<string, string>;

export const inBoth = (...names: string[]): string[] => names.flatMap((name) => [`${name}_en`, `${name}_zh`]);

/** Starts tables that have a generated `id`, and these optional text and whole-number columns. */
export function tablesOn({ db, dialect }: Connection) {
  return (name: string, texts: string[] = [], numbers: string[] = []): Builder => {
    const columns = [...texts.map((one) => [one, 'text'] as const), ...numbers.map((one) => [one, 'bigint'] as const)];
    return columns.reduce<Builder>(
      (built, [column, type]) => built.addColumn(column, type),
      dialect.addGeneratedId(db.schema.createTable(name)),
    );
  };
}
