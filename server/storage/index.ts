export { refuseFaults } from './check.ts';
export { backUp, checkWorkspace, moveToPostgres, restore } from './maintenance.ts';
