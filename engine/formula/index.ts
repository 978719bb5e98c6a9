export { compileFormula, MAX_SQL_LENGTH, sumOfValue, type Fields, type Measure } from './compile.ts';
export { mistake, type Span } from './mistake.ts';
export { nodesIn, parseFormula } from './parse.ts';
export { OWN_UNITS, unitText, type Unit } from './units.ts';
export { asText, filled, finite, numberAsText, once, valueOf, type Value } from './values.ts';
