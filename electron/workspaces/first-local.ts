interface Saved {
  windows?: { workspaceId?: unknown }[];
  workspaces?: { id?: unknown; kind?: unknown }[];
}

/** The first workspace on this computer that the saved windows show. It is only a guess, so it needs no schema loaded. */
export function firstLocalWorkspace(readSettings: () => string): string | undefined {
  try {
    const { windows = [], workspaces = [] } = JSON.parse(readSettings()) as Saved;
    const platforms = workspaces.filter(({ kind }) => kind === 'platform').map(({ id }) => id);
    const id = windows.find(({ workspaceId }) => !platforms.includes(workspaceId))?.workspaceId;
    return typeof id === 'string' ? id : undefined;
  } catch {
    return undefined;
  }
}
