import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { AMOUNT_FIELDS } from '../../contract/data/imports/index.ts';
import { hasSamples, imported, lines, SAMPLES } from './testing/importing.ts';

const vendors = hasSamples ? JSON.parse(readFileSync(join(SAMPLES, 'layouts.json'), 'utf8')) : [];

/** Invented cells, by the first pattern that a header matches. */
const CELLS = [
  [/MONTHYEAR/, (row) => `2024-0${row + 1}`],
  [/DATE/, (row, column) => `2024-0${row + 1}-${10 + (column % 15)}`],
  [/PERCENT|%|LEVEL/, (row) => `${row + 10}.5`],
  [/DESC/, (row, column) => `Steel kitchenware ${row} ${column}`],
  [/HS.CODE_2/, () => '73'],
  [/HS.CODE_4/, () => '7323'],
  [/HS.CODE/, (row) => `7323999${row}`],
  [/ISO|COUNTRY_CODE/i, (row) => ['CN', 'DE', 'VN'][row]],
  [/COUNTRY/, (row) => ['China', 'Germany', 'Vietnam'][row]],
  [
    /VALUE|PRICE|AMOUNT|DUTY|CIF|WEIGHT(_IN)?(_KG)?$|QUANTITY$|TEU|MEASURE(_IN_CM)?$/,
    (row, column) => `${(row + 1) * 100 + column}.25`,
  ],
  [/UNIT/, () => 'KGS'],
  [/CURRENCY/, () => 'USD'],
  [/INCOTERM/, () => 'FOB'],
  [/TRANSPORT/, () => 'Vessel'],
  [/NO$|ID$|IEC|PIN|CODE$/, (row, column) => String(52_000 + row * 100 + column)],
  [/./, (row, column) => `Fictional ${'ABC'[row]}${column}`],
];

describe.skipIf(!hasSamples)("vendors' headers", () => {
  it('are there to be tested', () => expect(vendors.length).toBeGreaterThan(0));

  it.each(vendors)('$name', async ({ flow, header, must, never }) => {
    const rows = [0, 1, 2].map((row) =>
      header.map((name, column) => CELLS.find(([form]) => form.test(name))[1](row, column)),
    );
    const { mapping, counts } = await imported(lines(header, ...rows), { set: { flow, currency: 'USD' } });
    for (const [field, accepted] of Object.entries(must)) expect(accepted, field).toContain(mapping[field]);
    for (const field of AMOUNT_FIELDS) expect(never, field).not.toContain(mapping[field]);
    expect(counts).toMatchObject({ imported: 3 });
  });
});

describe('headers in other languages', () => {
  it.each([
    [
      'English',
      'Shipment Date;Trade Type;HS Code;Country of Origin;Consignee;Consignee Address;Unit Price (USD);Freight USD;Gross Weight (kg);Net Weight (kg);CIF Value (USD)',
      'Import',
      'Germany',
    ],
    [
      'Chinese',
      '日期;进出口;海关编码;原产国;进口商;进口商地址;美元单价;运费;毛重(千克);净重(千克);美元总价',
      '进口',
      '德国',
    ],
    [
      'Spanish',
      'Fecha;Operación;Partida arancelaria;País de origen;Importador;Dirección del importador;Precio unitario US$;Flete US$;Peso bruto (kg);Peso neto (kg);Valor CIF US$',
      'Importación',
      'Alemania',
    ],
    [
      'Portuguese',
      'Data;Fluxo;Código NCM;País de origem;Importador;Endereço;Preço unitário (US$);Frete (US$);Peso bruto (kg);Peso líquido (kg);Valor CIF (US$)',
      'Importação',
      'Alemanha',
    ],
    [
      'French',
      "Date;Flux;Code SH;Pays d'origine;Importateur;Adresse;Prix unitaire USD;Fret USD;Poids brut (kg);Poids net (kg);Valeur USD",
      'Importation',
      'Allemagne',
    ],
    [
      'German',
      'Datum;Richtung;Warennummer;Ursprungsland;Importeur;Anschrift;Stückpreis USD;Fracht USD;Bruttogewicht kg;Nettogewicht kg;Wert USD',
      'Einfuhr',
      'Deutschland',
    ],
    [
      'Turkish',
      'Tarih;Yön;GTİP;Menşe Ülke;İthalatçı;İthalatçı Adresi;Birim Fiyat USD;Navlun USD;Brüt Ağırlık (kg);Net Ağırlık (kg);İstatistiki Kıymet USD',
      'İthalat',
      'Almanya',
    ],
    [
      'Russian',
      'Дата;Направление;Код ТН ВЭД;Страна происхождения;Получатель;Адрес получателя;Цена за кг, USD;Фрахт, USD;Вес брутто, кг;Вес нетто, кг;Статистическая стоимость, USD',
      'Импорт',
      'Германия',
    ],
    [
      'Vietnamese',
      'Ngày;Luồng;Mã HS;Nước xuất xứ;Nhà nhập khẩu;Địa chỉ;Đơn giá (USD);Cước (USD);Trọng lượng cả bì (kg);Trọng lượng tịnh (kg);Trị giá (USD)',
      'Nhập khẩu',
      'Đức',
    ],
    [
      'Indonesian',
      'Tanggal;Arus;Kode HS;Negara Asal;Importir;Alamat Importir;Harga Satuan (USD);Ongkos (USD);Berat Kotor (kg);Berat Bersih (kg);Nilai CIF (USD)',
      'Impor',
      'Jerman',
    ],
  ])('%s', async (_language, header, flow, country) => {
    const { records } = await imported(
      lines(header, `2024-03-15;${flow};090111;${country};Fictional Roasters;1 Quay Road;5;40;110;100;500`),
    );
    expect(records).toMatchObject([
      {
        date: '2024-03-15',
        flow: 'import',
        hs: '090111',
        partner: 'DE',
        importer: 'Fictional Roasters',
        weightKg: 100,
        valueUsd: 500,
      },
    ]);
  });
});

it('reads BACI in thousands of dollars and tonnes, and says what the layout supplied', async () => {
  const { records, codes } = await imported(
    lines('t,i,j,k,v,q', '2020,156,842,010121,12.5,0.8', '2020,251,490,10121,1.234,           NA'),
  );
  expect(records).toMatchObject([
    { date: '2020', flow: 'export', reporter: 'CN', partner: 'US', hs: '010121', valueUsd: 12_500, weightKg: 800 },
    { reporter: 'FR', partner: 'Other Asia, nes', hs: '010121', valueUsd: 1234, weightKg: null },
  ]);
  expect(codes).toContain('layoutConstants');
});

it('asks for the period of a China Customs file, and warns at its row cap', async () => {
  const rows = Array.from({ length: 10_000 }, (_, index) => `${12_010_000 + index},大豆,410,巴西,10,千克,100,`);
  const file = lines('商品编码,商品名称,贸易伙伴编码,贸易伙伴名称,第一数量,第一计量单位,美元,', ...rows);
  expect((await imported(file, { set: { flow: 'import' } })).questions).toMatchObject([{ field: 'date' }]);
  const { codes, total, mapping } = await imported(file, { set: { flow: 'import', date: '2024-03' } });
  expect(codes).toContain('rowCapReached');
  expect(mapping.reporter).toBe('=CN');
  expect(total).toMatchObject({ valueUsd: 1_000_000, weightKg: 100_000 });
});

it('leaves two equally likely columns to the user, and names them', async () => {
  const { questions } = await imported(
    lines('Order Date,Ship Out Date,flow,valueUsd', '2024-01-05,2024-02-07,import,5'),
  );
  expect(questions).toMatchObject([{ field: 'date', examples: ['Order Date', 'Ship Out Date'] }]);
});

it('stores the part of a year that has no whole, and counts the other once', async () => {
  const file = lines('US dollars', 'Country,Flow,2022,2023,Jan-Jun 2023,Jan-Jun 2024', 'Chile,Export,10,20,8,9');
  expect((await imported(file)).total.valueUsd).toBe(39);
});

it('never reads a unit price, a duty or a freight as the value', async () => {
  const { questions } = await imported(
    lines('date,flow,Unit Price USD,Duty USD,Freight (USD)', '2024-01-05,import,5,6,7'),
  );
  expect(questions).toMatchObject([{ message: { code: 'noAmount' } }]);
});
