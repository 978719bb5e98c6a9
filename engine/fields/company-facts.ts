import type { CompanyFacts } from '../../contract/analysis/companies/index.ts';
import { refTo, type Grouping } from '../../contract/trade/field-refs.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { readHeader } from '../import/index.ts';
import { runQuery, type Reader } from '../query/index.ts';
import type { Catalogue } from './catalogue.ts';
import { isKept } from './column-values.ts';
import { foldedHeader, headerWords } from './headers.ts';

type Values = CompanyFacts['countries'];

const VALUES_SHOWN = 3;
const MAX_COLUMNS = 16;

const TAX_NUMBER = headerWords(
  'iec|gstin|pan|ruc|nit|rut|rfc|cuit|cnpj|eori|duns|npwp|inn|ein|tin|(tax|vat) (id|no|number|code)|ma so thue',
  '税号|信用代码|企业编码|单位编码',
);
const DETAIL = headerWords(
  'address|addr|add|street|city|state|zip|pin|postcode|country|phone|tel|telephone|fax|e ?mail|website|contact|id|code|direccion|ciudad|telefono|endereco|adresse|anschrift|alamat',
  '地址|电话|联系人|城市|邮编|邮箱|国家|编码',
);
const ADDRESS = /^\s*(address|addr|direccion|endereco|adresse|anschrift|地址)\s*$/;

/** A tax number or an address that names no side is that of the company at home. */
function subjectOf(header: string): 'importer' | 'exporter' | 'manufacturer' | 'trader' | 'counterparty' | undefined {
  const [folded, { tags }] = [foldedHeader(header), readHeader(header)];
  if (!TAX_NUMBER.test(folded) && !DETAIL.test(folded)) return undefined;
  const role = (['importer', 'exporter', 'manufacturer', 'counterparty'] as const).find((one) => tags.has(one));
  if (role || /\b(agent|broker|notify|forwarder|carrier|cha|bank)\b/.test(folded)) return role;
  if (tags.has('foreign')) return 'counterparty';
  return tags.has('company') || TAX_NUMBER.test(folded) || ADDRESS.test(folded) ? 'trader' : undefined;
}

async function valuesOf(reader: Reader, field: Grouping, filter: Filter): Promise<Values> {
  const { rows } = await runQuery(reader, {
    filter: { ...filter, exclude: { [field]: [null] } },
    by: [field],
    sort: { by: 'records', direction: 'desc' },
    top: VALUES_SHOWN,
  });
  return rows.map(({ keys: [value], figures: { records, lastSeen } }) => ({ value: value ?? '', records, lastSeen }));
}

/** Its reporter where it is the company at home. Only if it never is, its partner countries, which may be those of its goods. */
export async function countriesOf(reader: Reader, name: string): Promise<Values> {
  const atHome = await valuesOf(reader, 'reporter', { include: { trader: [name] } });
  return atHome.length > 0 ? atHome : valuesOf(reader, 'partner', { include: { counterparty: [name] } });
}

export async function columnsAbout(catalogue: Catalogue, name: string): Promise<CompanyFacts['columns']> {
  const about = catalogue.entries.all.flatMap((entry) => {
    const subject = 'columns' in entry && entry.columns.some(isKept) ? subjectOf(entry.name) : undefined;
    return subject ? { column: entry.name, subject } : [];
  });
  const found: CompanyFacts['columns'] = [];
  for (const { column, subject } of about.slice(0, MAX_COLUMNS)) {
    const ref = refTo(column);
    const values = await valuesOf(catalogue.readerWith([[ref, 'value']]), ref, { include: { [subject]: [name] } });
    if (values.length > 0) found.push({ name: column, values });
  }
  return found;
}
