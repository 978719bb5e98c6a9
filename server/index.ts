export { readCaller } from './accounts/auth/index.ts';
export { answerStatement, writeStatement } from './analysis/statements/index.ts';
export { startServer, type Server } from './app.ts';
export { createSample } from './sample/index.ts';
export { backUp, checkWorkspace, refuseFaults, restore } from './storage/index.ts';
export { openWorkspace } from './storage/open-workspace.ts';
