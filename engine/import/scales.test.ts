import { describe, expect, it } from 'vitest';
import { imported, lines } from './testing/importing.ts';

const set = { flow: 'export' };

describe('scales and units', () => {
  it.each([
    [
      'money and mass in one title',
      'Valor en millones de dólares y peso en miles de toneladas|Año,País,Valor FOB,Peso neto|2024,Chile,3,2',
      { valueUsd: 3e6, weightKg: 2e6 },
    ],
    ['a Chinese unit line', '单位：万美元、吨|年份,国别,数量,金额|2024,美国,2,3', { valueUsd: 3e4, weightKg: 2000 }],
    ['a title with only a scale', '(Values in thousands)|Year,Country,Value USD|2024,Chile,3', { valueUsd: 3000 }],
    [
      'a number in a title that is no scale',
      'Top 1000 markets in USD|Year,Country,Amount|2024,Chile,3',
      { valueUsd: 3 },
    ],
    ['a mass that describes the goods', 'Lorries over 5 tonnes|Year,Country,Weight kg|2024,Chile,3', { weightKg: 3 }],
    [
      'years across, in tonnes',
      'Exports of coffee in tonnes|Country,2022,2023|Chile,1,2',
      { valueUsd: null, weightKg: 3000 },
    ],
    [
      'a number before the scale',
      'Year,Country,Value (100 million USD),Weight (10 thousand tons)|2024,Chile,2,3',
      { valueUsd: 2e8, weightKg: 3e7 },
    ],
    ['a scale in Finnish', 'Year,Country,Value USD (tuhat)|2024,Chile,2', { valueUsd: 2000 }],
    ['hundreds', 'Year,Country,Value (hundreds of USD)|2024,Chile,2', { valueUsd: 200 }],
    [
      'a month beside its running total',
      '年月,贸易伙伴,当月金额(美元),累计金额(美元)|202402,美国,20,30',
      { valueUsd: 20 },
    ],
    ['crores', 'Year,Country,Value (Rs. Crore)|2024,Nepal,12.5', { unconverted: { INR: 125e6 } }],
    ['money in the unit column', 'Year,Country,Unit,Value|2024,Chile,1000 EUR,3', { unconverted: { EUR: 3000 } }],
    [
      'a scale for each row',
      'Year,Country,Scale,Value USD,Weight kg|2024,Chile,Millions,1.5,4|2024,Peru,Units,7,1',
      { valueUsd: 1_500_007, weightKg: 5 },
    ],
    ['a power of ten', 'TIME_PERIOD,Partner,UNIT_MULT,Value USD|2024,Chile,3,2', { valueUsd: 2000 }],
    [
      'a scale in the unit cell',
      'Year,Country,Quantity,Unit|2024,Chile,2,million tonnes|2024,Peru,3,000 kg|2024,Cuba,1000,1000 lb|2024,Togo,9,1000 USD/t',
      { weightKg: 2e9 + 3000 + 453_592.37 },
    ],
    ['decitonnes', 'Jahr,Land,Gewicht in dt|2024,Chile,3', { weightKg: 300 }],
    ['a numbered quantity', 'Yıl,Ülke,Miktar 1 (kg)|2024,Almanya,20', { weightKg: 20 }],
  ])('%s', async (_name, rows, expected) => {
    const { total } = await imported(lines(...rows.split('|')), { set });
    expect(total).toMatchObject(expected);
  });

  it('asks about a header that it understands in part, and names one whose words conflict', async () => {
    const partly = await imported(lines('Year,Country,Value USD (zorb)', '2024,Chile,3'), { set });
    expect(partly.questions).toMatchObject([{ kind: 'scale', field: 'valueUsd' }]);
    const clear = await imported(lines('Year,Country,Value USD,Weight by port', '2024,Chile,3,4'), { set });
    expect(clear.questions).toEqual([]);
    expect(clear.doubtful).toEqual([{ column: 'Weight by port', field: 'weightKg' }]);
  });

  it("takes FAOSTAT's area for the reporter", async () => {
    const { records } = await imported(
      lines(
        'Domain,Area Code (M49),Area,Element Code,Element,Item Code (CPC),Item,Year,Unit,Value,Flag',
        'Crops,076,Brazil,5910,Export quantity,01610,Coffee,2022,t,2,A',
        'Crops,076,Brazil,5922,Export value,01610,Coffee,2022,1000 USD,8,A',
      ),
    );
    expect(records).toMatchObject([{ reporter: 'BR', partner: null, flow: 'export', weightKg: 2000, valueUsd: 8000 }]);
  });
});
