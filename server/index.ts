export { startServer, type Server } from './app.ts';
export { openWorkspace, type Workspace } from './workspace.ts';
export { createSample } from './features/sample/index.ts';
export { backUp, checkWorkspace, refuseFaults, restore } from './storage/index.ts';
