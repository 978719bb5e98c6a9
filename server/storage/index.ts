export { refuseFaults, type Fault } from './check.ts';
export { backUp, checkWorkspace, moveToPostgres, restore } from './maintenance.ts';
