import { expect, it } from 'vitest';
import { placeOfPort } from './port-places.ts';

it.each([
  ['PORT OF ROTTERDAM', 'NL', 51.9, 4.5],
  ['NLRTM', null, 51.9, 4.5],
  ['INNSA1', 'IN', 18.9, 72.9],
  ['inmaa4', null, 13.1, 80.3],
  ['ICD TKD (INTKD6)', 'IN', 28.5, 77.3],
  ['Paranaguá', 'BR', -25.5, -48.5],
  ['上海海关', 'CN', 31.2, 121.5],
  ['Houston, TX', 'US', 29.8, -95.4],
])('places %s', (name, country, lat, lon) => {
  const place = placeOfPort(name, country);
  expect(place).toMatchObject({ lat: expect.closeTo(lat, 0), lon: expect.closeTo(lon, 0) });
});

it('does not guess', () => {
  expect(placeOfPort('Rotterdam', 'BR')).toBeUndefined();
  expect(placeOfPort('Cartagena', null)).toBeUndefined();
  expect(placeOfPort('INNSA1', 'BR')).toBeUndefined();
  expect(placeOfPort('INZZZ1', 'IN')).toBeUndefined();
  expect(placeOfPort('Port', null)).toBeUndefined();
});
