export { startServer, type Server } from './app.ts';
export { createSample } from './sample/index.ts';
export { backUp, checkWorkspace, refuseFaults, restore } from './storage/index.ts';
