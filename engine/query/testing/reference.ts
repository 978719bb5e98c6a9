// What the engine must answer, in plain code. A row stands for `copies` equal records.

const ROLES = ['importer', 'exporter', 'manufacturer'];

export const LONGER_PERIODS = [
  '2023-Q1',
  '2023-Q4',
  '2024-Q1',
  '2024-H1',
  '2023-04/2024-03',
  '2024-01/2024-02',
  '2023-01/2023-10',
];

/** The first and last month. */
function spanOf(date) {
  if (date.includes('/')) return date.split('/');
  const months = date.length === 4 ? 12 : { Q: 3, H: 6 }[date[5]];
  if (!months) return [date.slice(0, 7), date.slice(0, 7)];
  const last = months * (date[6] ?? 1);
  return [last - months + 1, last].map((month) => `${date.slice(0, 4)}-${String(month).padStart(2, '0')}`);
}

/** By their beginnings. */
export function inOrder(a, b) {
  const [first, second] = [a, b].map((date) => (/[QH]/.test(date) ? spanOf(date).join('/') : date));
  return first < second ? -1 : 1;
}

export function keyOf(row, field) {
  const holding = (keyOfMonth) => {
    const [first, last] = spanOf(row.date).map(keyOfMonth);
    return first === last ? first : row.date;
  };
  const derived = {
    hs2: row.hs?.slice(0, 2),
    hs4: row.hs?.slice(0, 4),
    year: holding((month) => month.slice(0, 4)),
    month: holding((month) => month),
    quarter: holding((month) => `${month.slice(0, 4)}-Q${Math.ceil(month.slice(5) / 3)}`),
    trader: row.flow === 'import' ? row.importer : row.exporter,
    counterparty: row.flow === 'import' ? row.exporter : row.importer,
  };
  return (field in derived ? derived[field] : row[field]) ?? null;
}

function passes(row, { include = {}, exclude = {}, from = '0000', to = '9999', ranges, words = {} }, merged = {}) {
  const matches = ([field, values]) =>
    values.some((value) =>
      field === 'hs' && value ? row.hs?.startsWith(value) : keyOf(row, field) === (merged[value] ?? value),
    );
  const [first, last] = spanOf(row.date);
  const has = (text) => row.texts.some((own) => own?.toLowerCase().includes(text.toLowerCase()));
  return (
    Object.entries(include).every(matches) &&
    !Object.entries(exclude).some(matches) &&
    first >= from &&
    last <= to &&
    (!ranges || (row.valueUsd !== null && row.valueUsd >= ranges.valueUsd.min)) &&
    (words.all?.split(' ').every(has) ?? true) &&
    (words.any?.split(' ').some(has) ?? true) &&
    !words.none?.split(' ').some(has) &&
    (!words.phrase || has(words.phrase))
  );
}

const renamed = (row, fields, rename) => ({
  ...row,
  ...Object.fromEntries(fields.map((field) => [field, rename(row[field])])),
});

/** The held rows that pass the filter, converted and merged. `rates` are by currency and period. */
export function select({ rows, rates = {}, placeholders = [], merged = {} }, entitlement, filter) {
  const held = rows
    .map((row) => {
      const rate = rates[row.currency]?.[keyOf(row, 'month')];
      const valueUsd = row.valueUsd ?? (rate && row.value !== null ? row.value / rate : null);
      const texts = [row.description, ...ROLES.map((role) => row[role])];
      return renamed({ ...row, valueUsd, texts }, ROLES, (name) => (placeholders.includes(name) ? null : name));
    })
    .filter((row) => entitlement.all || entitlement.held.some((own) => passes(row, own)));
  const fields = [...ROLES, 'port', 'reporter', 'partner'];
  const known = new Set(['BR', ...held.flatMap((row) => fields.map((field) => row[field]))]);
  const seen = Object.fromEntries(
    Object.entries(merged).filter((names) => entitlement.all || names.every((name) => known.has(name))),
  );
  return held
    .map((row) => renamed(row, fields, (name) => seen[name] ?? name))
    .filter((row) => passes(row, filter, seen));
}

export const count = (rows) => rows.reduce((total, { copies }) => total + copies, 0);

export function sum(rows, field) {
  const known = rows.filter((row) => row[field] !== null);
  return known.length > 0 ? known.reduce((total, row) => total + row[field] * row.copies, 0) : null;
}

function sumsBy(rows, field, key) {
  const groups = Map.groupBy(
    rows.filter((row) => row[field] !== null),
    key,
  );
  return Object.fromEntries([...groups].map(([name, own]) => [name, sum(own, field)]));
}

export function figuresOf(rows) {
  const priced = rows.filter((row) => row.valueUsd > 0 && row.weightKg > 0);
  const positive = sum(
    rows.filter((row) => row.valueUsd > 0),
    'valueUsd',
  );
  const money = positive ? 'valueUsd' : 'value';
  const whole =
    positive ??
    sum(
      rows.filter((row) => row.valueUsd === null),
      'value',
    );
  const coverageOf = (field) => {
    const own = rows.filter((row) => row[field] > 0 && row[money] > 0);
    return whole > 0 ? Math.min(1, (sum(own, money) ?? 0) / whole) : null;
  };
  const dates = rows.map(({ date }) => date).sort(inOrder);
  return {
    records: count(rows),
    valueUsd: sum(rows, 'valueUsd'),
    weightKg: sum(rows, 'weightKg'),
    price: priced.length > 0 ? sum(priced, 'valueUsd') / sum(priced, 'weightKg') : null,
    priceCoverage: positive && (sum(priced, 'valueUsd') ?? 0) / positive,
    weightCoverage: coverageOf('weightKg'),
    quantityCoverage: coverageOf('quantity'),
    pricedValueUsd: sum(priced, 'valueUsd'),
    pricedAmount: sum(priced, 'weightKg'),
    quantity: sumsBy(rows, 'quantity', (row) => row.unit ?? 'unknown'),
    unconverted: sumsBy(
      rows.filter((row) => row.valueUsd === null),
      'value',
      (row) => row.currency,
    ),
    firstSeen: dates[0] ?? null,
    lastSeen: dates.at(-1) ?? null,
  };
}

export const distinct = (rows, field) => new Set(rows.flatMap((row) => keyOf(row, field) ?? [])).size;

/** For each company, the records that name it in any role. */
export function mentions(rows) {
  const names = new Set(rows.flatMap((row) => ROLES.flatMap((role) => row[role] ?? [])));
  return [...names].map((name) => [name, count(rows.filter((row) => ROLES.some((role) => row[role] === name)))]);
}
