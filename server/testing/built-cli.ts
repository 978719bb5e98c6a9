import { ensureBuilt } from '../../scripts/launcher/build.js';

// Built, the command starts in under half the time that its sources take.
await ensureBuilt(['cli']);

export { CLI } from '../../scripts/launcher/cli.js';
