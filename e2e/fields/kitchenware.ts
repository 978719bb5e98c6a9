import type { Platform } from '../support/index.ts';
import { importRows } from '../views/screen.ts';

const RUPEES_PER_DOLLAR = 80;
const GOODS = [
  { name: 'TH5170 STEEL CUTLERY HOLDER', category: 'Holders', count: (pieces) => `QTY:${pieces} PCS/USD 2.03` },
  {
    name: 'AM-965 STEEL SPOON HOLDER',
    category: 'Holders',
    count: (pieces) => `qty ${pieces.toLocaleString('en')}pcs`,
  },
  { name: 'STEEL SCRUBBER 2PCS SET', category: 'Scrubbers', count: (pieces) => `TOTAL ${pieces} SETS` },
  { name: 'STEEL SPORTS BOTTLE 750ML', category: 'Bottles', count: (pieces) => `QTY-${pieces} PCS` },
];
export const SHIPMENTS = Array.from({ length: 12 }, (_, index) => {
  const { name, category, count } = GOODS[index % GOODS.length];
  const [pieces, usd] = [600 + index * 350, 9000 - index * 500];
  // The last states no count, and so must stay out of the cost per piece.
  const stated = index < 11;
  return {
    description: `${name} (${stated ? count(pieces) : 'NET WT.220 KGS'})`,
    category,
    pieces: stated ? pieces : undefined,
    usd,
    dutyInr: usd * (20 + index),
  };
});

const sum = (numbers: number[]) => numbers.reduce((total, one) => total + one, 0);

/** Worked out without the product. */
export function landedPerPiece(shipments: typeof SHIPMENTS) {
  const counted = shipments.filter(({ pieces }) => pieces);
  const landed = sum(counted.map(({ usd, dutyInr }) => usd + dutyInr / RUPEES_PER_DOLLAR));
  return landed / sum(counted.map(({ pieces }) => pieces!));
}

/** Declared in kilograms, with the count in the description. */
export async function importShipments(platform: Platform) {
  await importRows(platform, 'kitchenware', [
    [
      'DATE',
      'flow',
      'reporter',
      'HS CODE',
      'GOODS DESCRIPTION',
      'QUANTITY',
      'UNIT',
      'TOTAL VALUE_INR',
      'TOTAL VALUE_USD',
      'DUTY PAID_INR',
    ],
    ...SHIPMENTS.map(({ description, usd, dutyInr }, index) => [
      `2025-03-${13 + index}`,
      ...['import', 'IN', '73239990', description, 100 + index, 'KGS', usd * RUPEES_PER_DOLLAR, usd, dutyInr],
    ]),
  ]);
}
