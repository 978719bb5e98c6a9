import { expect, it } from 'vitest';
import { tileSearch } from './addresses.ts';

it.each([
  ['?hs=09&step=year', '', '?hs=09&step=year'],
  ['?hs=09&partner=US', '?partner=DE&flow=export', '?flow=export&partner=DE&hs=09'],
  ['?year=2023&from=2023-02&to=2023-06', '?from=2024-01', '?from=2024-01'],
  ['?from=2023-02', '?hs=09', '?hs=09&from=2023-02'],
  ['?not.partner=US&not.partner=DE', '?not.partner=FR&partner=DE', '?partner=DE&not.partner=US&not.partner=FR'],
  ['?words.all=arabica&min.valueUsd=5', '?words.any=robusta', '?min.valueUsd=5&words.any=robusta'],
  ['?%5Bkind%5D=Cups&hs=09', '?[kind]=Bowls', '?hs=09&%5Bkind%5D=Bowls'],
  ['?order=date', '?order=-valueUsd', '?order=-valueUsd'],
  ['?name=Acme&sort=price', '?sort=records&name=Other', '?name=Acme&sort=records'],
])('shows the tile %s under the shared filter %s', (own, board, expected) => {
  expect(tileSearch(own, board)).toBe(expected);
});
