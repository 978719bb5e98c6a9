/** Which folder may import which. docs/architecture.md gives the reasons. */
export const AREAS = ['platform', 'accounts', 'data', 'analysis', 'shop', 'content'];

/** Besides itself and the contract. */
export const LAYERS = {
  contract: [],
  presentation: [],
  engine: [],
  server: ['engine', 'presentation'],
  simulators: ['engine', 'server'],
  cli: ['engine', 'server', 'simulators'],
  electron: [],
  preload: [],
  renderer: ['presentation'],
};

/** It runs in a process of its own. */
const SERVER_ENTRY = 'electron/server-process.ts';
/** These folders of the engine are loose helpers, and have no index. */
const WITHOUT_INDEX = ['runtime'];

/** The folders that stand above the areas and know them all. Other folders stand below, and know none. */
const ROOFS = { contract: ['desktop', 'sample'], server: ['sample', 'storage'], renderer: ['shell'] };

function featureOf([layer, folder, feature, ...rest]) {
  if (layer === 'engine' && feature && !WITHOUT_INDEX.includes(folder)) return `${layer}/${folder}`;
  if (layer !== 'contract' && AREAS.includes(folder) && rest.length > 0) return `${layer}/${folder}/${feature}`;
  return undefined;
}

/** Why one file may not import another, if it may not. Both are paths from the project's folder. */
export function faultOfArrow(from, to) {
  const [source, target] = [from.split('/'), to.split('/')];
  const [[layer, folder], [targetLayer, targetFolder]] = [source, target];
  if (!(targetLayer in LAYERS)) return undefined;

  const allowed = [layer, 'contract', ...LAYERS[from === SERVER_ENTRY ? 'cli' : layer]];
  if (!allowed.includes(targetLayer)) return `${layer} may not import ${targetLayer}.`;

  const [rank, targetRank] = [AREAS.indexOf(folder), AREAS.indexOf(targetFolder)];
  if (rank >= 0 && targetRank > rank) return `${folder} may not import ${targetFolder}, a later area. Declare a need.`;
  const isGround = layer in ROOFS && source.length > 2 && rank < 0 && !ROOFS[layer].includes(folder);
  if (isGround && targetLayer === layer && targetRank >= 0) return `${layer}/${folder} may not import an area.`;
  if (from.startsWith('renderer/ui/') && (targetRank >= 0 || to.startsWith('renderer/client/api/')))
    return 'A widget knows no area and makes no call.';

  const feature = featureOf(target);
  const isOutsider = feature && targetLayer === layer && !from.startsWith(`${feature}/`);
  if (isOutsider && !to.endsWith('/index.ts')) return `Reach ${feature} through an index.ts.`;
  return undefined;
}
