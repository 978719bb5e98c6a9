export { forecastPoints, forecastWithBackTest } from './history.ts';
export { symmetricError } from './numbers.ts';
export { monthlyPrices } from './prices.ts';
