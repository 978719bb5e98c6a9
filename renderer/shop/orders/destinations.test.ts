import { expect, it } from 'vitest';
import { destinationsOf } from './destinations.ts';

it('leads to each kind of item once, and to the list where there are several', () => {
  const pages = destinationsOf([
    { kind: 'webinar', webinarId: 1 },
    { kind: 'forecast', forecastId: 7 },
    { kind: 'webinar', webinarId: 2 },
    { kind: 'pack', productPackageId: 3 },
    { kind: 'downloads' },
    { kind: 'data', productId: 1, regionId: 'BR', ieType: 'export', year: 2024, freqType: 'year', part: 1 },
  ]).map(({ to }) => to);
  expect(pages).toEqual([
    '/my-database/my-webinar',
    '/prediction?forecastId=7',
    '/data-collect/details/3',
    '/my-database/my-purchases',
  ]);
});
