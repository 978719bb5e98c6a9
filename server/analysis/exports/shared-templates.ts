import { AppError } from '../../../contract/catalogue.ts';
import { exportLayoutSchema, sharedTemplateResource } from '../../../contract/analysis/exports/index.ts';
import { DIMENSIONS } from '../../../contract/trade/fields.ts';
import { FIELD_LABELS } from '../../../contract/trade/labels.ts';
import { RECORD_COLUMNS } from '../../../contract/trade/record.ts';
import type { AnyFeature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { listLookup, serveResource, tableSource } from '../../platform/kit/index.ts';
import { refuseBuiltInName } from './templates.ts';

const choicesOf = (fields: readonly (keyof typeof FIELD_LABELS)[]) =>
  listLookup(() => fields.map((value) => ({ value, label: FIELD_LABELS[value] })));

function refuseUnusable({ name = '', ...layout }: { name?: string; columns?: string[]; summaries?: string[] }): void {
  refuseBuiltInName(name);
  if (name.length > 60) throw new AppError('valueTooLong', { field: 'name' });
  const [issue] = exportLayoutSchema.partial().safeParse(layout).error?.issues ?? [];
  if (issue)
    throw new AppError(issue.code === 'too_small' ? 'valueRequired' : 'valueTooLong', { field: String(issue.path[0]) });
}

/** The templates that staff offer to everyone. */
export function sharedTemplateHandlers(workspace: Workspace): AnyFeature['handlers'] {
  const table = tableSource(sharedTemplateResource, 'shared_templates', { unique: ['name'] });
  return serveResource(workspace, sharedTemplateResource, {
    ...table,
    lookups: { columns: choicesOf(RECORD_COLUMNS), summaries: choicesOf(DIMENSIONS) },
    add(values, change) {
      refuseUnusable({ columns: [], ...values });
      return table.add(values, change);
    },
    edit(id, values, change) {
      refuseUnusable(values);
      return table.edit(id, values, change);
    },
  });
}
