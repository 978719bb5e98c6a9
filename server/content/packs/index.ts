import type { AnyFeature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { packOffice } from './office.ts';
import { packStorefront } from './storefront.ts';

export { offerOfPack } from './offer.ts';
export { heldPacks } from './holding.ts';

export function packsFeature(workspace: Workspace): AnyFeature {
  return { handlers: { ...packStorefront(workspace), ...packOffice(workspace) } };
}
