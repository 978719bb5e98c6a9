import { AppError } from '../../../contract/catalogue.ts';
import {
  exportLayoutSchema,
  FULL_TEMPLATE,
  type ExportLayout,
  type ExportTemplate,
} from '../../../contract/analysis/exports/index.ts';
import { RECORD_COLUMNS } from '../../../contract/trade/record.ts';
import { textsIn, type Db } from '../../db/index.ts';

// The precision is added by itself to an export whose dates are not all days.
const ALL_COLUMNS = RECORD_COLUMNS.filter((column) => column !== 'datePrecision');

const BUILT_IN: Record<string, ExportLayout> = {
  standard: { columns: ALL_COLUMNS, language: 'en', summaries: [] },
  compact: {
    columns: [
      ...(['date', 'flow', 'reporter', 'partner', 'hs', 'product', 'importer', 'exporter'] as const),
      ...(['quantity', 'unit', 'weightKg', 'valueUsd', 'priceUsdPerKg'] as const),
    ],
    language: 'en',
    summaries: [],
  },
  report: { columns: ALL_COLUMNS, language: 'en', summaries: ['month', 'partner', 'hs4', 'importer', 'exporter'] },
  chinese: { columns: ALL_COLUMNS, language: 'zh', summaries: [] },
  [FULL_TEMPLATE]: { columns: ALL_COLUMNS, language: 'en', summaries: [] },
};

export async function listTemplates(db: Db, userId: number): Promise<ExportTemplate[]> {
  const own = await db
    .selectFrom('export_templates')
    .selectAll()
    .where('user_id', '=', userId)
    .orderBy('name')
    .execute();
  const shared = await db.selectFrom('shared_templates').selectAll().orderBy('name').execute();
  return [
    // One's own template of the same name stands in for the platform's, and that for a built-in one.
    ...Object.entries(BUILT_IN)
      .filter(([name]) => ![...own, ...shared].some((template) => template.name === name))
      .map(([name, layout]) => ({ ...layout, name, builtIn: true })),
    ...shared
      .filter(({ name }) => !own.some((template) => template.name === name))
      .map(({ name, language, columns, summaries }) => ({
        ...exportLayoutSchema.parse({ language, columns: textsIn(columns), summaries: textsIn(summaries) }),
        name,
        builtIn: true,
      })),
    ...own.map(({ name, layout }) => ({ ...exportLayoutSchema.parse(JSON.parse(layout)), name, builtIn: false })),
  ];
}

export async function findTemplate(db: Db, userId: number, name: string): Promise<ExportTemplate> {
  const templates = await listTemplates(db, userId);
  const found = templates.find(
    (template) => template.name === name || (template.builtIn && template.name === name.toLowerCase()),
  );
  if (found) return found;
  throw new AppError('templateNotFound', { name, known: templates.map((template) => template.name).join(', ') });
}

export function refuseBuiltInName(name: string): void {
  if (Object.hasOwn(BUILT_IN, name.toLowerCase())) throw new AppError('templateNameReserved', { name });
}

export async function saveTemplate(db: Db, userId: number, name: string, layout: ExportLayout): Promise<void> {
  const isKept = (await listTemplates(db, userId)).some((template) => template.name === name && !template.builtIn);
  if (!isKept) refuseBuiltInName(name);
  const stored = { layout: JSON.stringify(layout) };
  await db
    .insertInto('export_templates')
    .values({ user_id: userId, name, ...stored })
    .onConflict((conflict) => conflict.columns(['user_id', 'name']).doUpdateSet(stored))
    .execute();
}

export async function deleteTemplate(db: Db, userId: number, name: string): Promise<void> {
  await db.deleteFrom('export_templates').where('user_id', '=', userId).where('name', '=', name).execute();
}
