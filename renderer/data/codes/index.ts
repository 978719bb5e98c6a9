export { CodeTables } from './CodeTables.tsx';
