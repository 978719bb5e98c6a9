export { generateShipments } from './shipments.ts';
export { PRODUCTS, type Sector } from './products.ts';
