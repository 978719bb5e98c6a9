import type { Locale } from '../../../../contract/core/messages.ts';
import type { NamedExport } from '../../../../contract/desktop/index.ts';
import type { ExportFormat } from '../../../../contract/analysis/exports/index.ts';
import type { Grouping } from '../../../../contract/trade/field-refs.ts';
import { keyLabel } from '../../../../contract/trade/labels.ts';
import type { Filter, Group } from '../../../../contract/trade/query.ts';
import { narrowToGroup } from '../../../../presentation/filter/edit.ts';

const LONGEST_PART = 60;

export interface BulkChoice {
  filter: Filter;
  /** One file for each combination of these. With none, one file in all. */
  split: Grouping[];
  template: string;
  format: ExportFormat;
}

export interface PlannedFile extends NamedExport {
  records: number;
}

/** `groups` are the filter's records grouped by `split`, so no file is empty and each record is in exactly one. */
export function planFiles(choice: BulkChoice, groups: Group[], prefix: string, locale: Locale): PlannedFile[] {
  const { filter, split, template, format } = choice;
  return groups.map(({ keys, figures }) => {
    const parts = split.map((field, index) => keyLabel(field, keys[index] ?? null, locale).slice(0, LONGEST_PART));
    return {
      request: { kind: 'records', format, template, filter: narrowToGroup(filter, split, keys) },
      fileName: [prefix, ...parts].join(' - '),
      records: figures.records,
    };
  });
}
