import {
  companyContactResource,
  type Opportunity,
  type opportunityCalls,
} from '../../../contract/content/leads/index.ts';
import type { Dimension } from '../../../contract/trade/fields.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import type { Db } from '../../db/index.ts';
import type { AnyFeature, Handler } from '../../http/index.ts';
import { runQuery } from '../../../engine/query/index.ts';
import { normalizeName } from '../../../engine/store/index.ts';
import type { Workspace } from '../../workspace.ts';
import { serveResource, tableSource } from '../../platform/kit/index.ts';
import { readerFor } from '../../data/entitlements/index.ts';

/** As many as one filter can name. */
const MAX_CONTACTED = 5000;

/** Only for companies that the caller's records have just named, so that a contact gives no company away. */
async function contactsOf(db: Db, companies: string[]): Promise<(company: string) => Opportunity['contacts']> {
  const rows = await db
    .selectFrom('company_contacts')
    .select(['company_key', 'contact_name as name', 'designation', 'email', 'phone'])
    .where('company_key', 'in', ['', ...companies.map(normalizeName)])
    .orderBy('id')
    .execute();
  return (company) => rows.filter(({ company_key }) => company_key === normalizeName(company));
}

async function contactedCompanies(db: Db): Promise<string[]> {
  const rows = await db
    .selectFrom('company_contacts')
    .select('company')
    .groupBy('company')
    .orderBy((row) => row.fn.max('id'), 'desc')
    .limit(MAX_CONTACTED)
    .execute();
  return rows.map(({ company }) => company);
}

export function opportunityHandlers(workspace: Workspace): AnyFeature['handlers'] {
  const opportunities: Handler<typeof opportunityCalls.opportunities> = async (
    { type, year, keyword, only, pageNum, pageSize },
    context,
  ) => {
    const reader = await readerFor(workspace, context);
    const side = type === 'purchaser' ? 'importer' : 'exporter';
    const named = { exclude: { [side]: [null] } };
    const byYear = await runQuery(reader, { filter: named, by: ['year'], sort: { by: 'key', direction: 'desc' } });
    const years = byYear.rows.flatMap(({ keys }) => keys[0] ?? []);
    const contacted = only && (await contactedCompanies(workspace.db));
    if (contacted?.length === 0) return { total: 0, rows: [], years };

    const isCode = /^\d[\d.]*$/.test(keyword);
    const words = keyword && !isCode ? { words: { all: keyword } } : {};
    const include = {
      ...(year && { year: [year] }),
      ...(isCode && { hs: [keyword.replaceAll('.', '')] }),
      ...(contacted && { [side]: contacted }),
    };
    const filter: Filter = { ...named, ...words, include };
    const hasCodes = (await runQuery(reader, { filter, by: ['hs2'] })).rows.some(({ keys }) => keys[0] !== null);
    const by: Dimension[] = [side, 'year', hasCodes ? 'hs' : 'product', 'flow', 'reporter', 'partner'];
    const page = { offset: (pageNum - 1) * pageSize, limit: pageSize };
    const { rows, groupCount } = await runQuery(reader, { filter, by, measures: ['label'], page });
    const contacts = await contactsOf(
      workspace.db,
      rows.flatMap(({ keys }) => keys[0] ?? []),
    );
    return {
      total: groupCount,
      years,
      rows: rows.map(({ keys, figures, label = null }) => {
        const [company, period, goods = null, flow, reporter = null, partner = null] = keys;
        const own = by.map(
          (field, index) => [field === 'hs' ? 'hsExact' : field, keys.slice(index, index + 1)] as const,
        );
        return {
          company: company ?? '',
          year: period ?? '',
          hs: hasCodes ? goods : null,
          product: goods === null && hasCodes ? null : label,
          origin: flow === 'import' ? partner : reporter,
          destination: flow === 'import' ? reporter : partner,
          figures,
          filter: { ...words, include: Object.fromEntries(own) },
          contacts: contacts(company ?? ''),
        };
      }),
    };
  };

  const source = tableSource(companyContactResource, 'company_contacts');
  const keyed = (values: { company?: string }) => ({
    ...values,
    companyKey: values.company && normalizeName(values.company),
  });
  const handlers = serveResource(workspace, companyContactResource, {
    ...source,
    add: (values, change) => source.add(keyed(values), change),
    edit: (id, values, change) => source.edit(id, keyed(values), change),
  });
  return { ...handlers, opportunities };
}
