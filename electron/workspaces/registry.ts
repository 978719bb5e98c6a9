import { randomUUID } from 'node:crypto';
import { mkdir, readdir, realpath } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { AppError } from '../../contract/catalogue.ts';
import { DEFAULT_WORKSPACE_ID, SAMPLE_WORKSPACE_ID, type Workspace } from '../../contract/desktop/index.ts';
import { defaultDataDir, profileDir } from '../../contract/platform/system/paths.ts';
import { rm } from '../../contract/platform/system/files.ts';
import type { Settings } from '../settings.ts';
import { probePlatform } from './platform.ts';

const DATABASE_FILE = 'portolan.sqlite';
/** What file managers leave in a folder that is otherwise empty. */
const LITTER = /^(\.DS_Store|desktop\.ini|Thumbs\.db)$/i;

const folderOf = (id: string): string => join(profileDir(), 'workspaces', id);

/** The workspaces that the user can choose from. */
export class WorkspaceRegistry {
  readonly #settings: Settings;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  list(): Workspace[] {
    return [
      { id: DEFAULT_WORKSPACE_ID, kind: 'local', name: null, location: defaultDataDir() },
      ...this.#settings.get('workspaces'),
      { id: SAMPLE_WORKSPACE_ID, kind: 'sample', name: null, location: folderOf(SAMPLE_WORKSPACE_ID) },
    ];
  }

  find(id: string): Workspace | undefined {
    return this.list().find((workspace) => workspace.id === id);
  }

  get(id: string): Workspace {
    const workspace = this.find(id);
    if (!workspace) throw new AppError('workspaceUnknown');
    return workspace;
  }

  findPlatform(origin: string): Workspace | undefined {
    return this.list().find(({ kind, location }) => kind === 'platform' && location === origin);
  }

  async create(name: string): Promise<Workspace> {
    if (this.#isTaken(name)) throw new AppError('workspaceNameTaken', { name });
    const id = randomUUID();
    await mkdir(folderOf(id), { recursive: true });
    return this.#add({ id, kind: 'local', name, location: folderOf(id) });
  }

  /** A new workspace that `fill` makes, under the first free name like this one. If that fails, nothing is left. */
  async createFilled(stem: string, fill: (folder: string) => Promise<unknown>): Promise<Workspace> {
    const id = randomUUID();
    try {
      await fill(folderOf(id));
    } catch (error) {
      await rm(folderOf(id), { recursive: true, force: true });
      throw error;
    }
    let name = stem;
    for (let number = 2; this.#isTaken(name); number++) name = `${stem} (${number})`;
    return this.#add({ id, kind: 'local', name, location: folderOf(id) });
  }

  /** Takes a workspace's folder, or an empty one to start a workspace in. */
  async addFolder(path: string): Promise<Workspace> {
    const location = await realpath(path);
    for (const known of this.list()) {
      if ((await realpath(known.location).catch(() => null)) === location) return known;
    }
    const entries = (await readdir(location)).filter((name) => !LITTER.test(name));
    if (entries.length > 0 && !entries.includes(DATABASE_FILE)) throw new AppError('notAWorkspace', { path });
    return this.#add({ id: randomUUID(), kind: 'local', name: basename(location) || location, location });
  }

  async addPlatform(origin: string): Promise<Workspace> {
    if (!this.findPlatform(origin)) await probePlatform(origin);
    const name = new URL(origin).host;
    return this.findPlatform(origin) ?? this.#add({ id: randomUUID(), kind: 'platform', name, location: origin });
  }

  /** Takes it off the list. Its folder stays. */
  remove(id: string): void {
    this.#settings.set(
      'workspaces',
      this.#settings.get('workspaces').filter((workspace) => workspace.id !== id),
    );
  }

  #isTaken(name: string): boolean {
    return this.list().some((other) => other.name?.toLowerCase() === name.toLowerCase());
  }

  #add(workspace: Workspace): Workspace {
    this.#settings.set('workspaces', [...this.#settings.get('workspaces'), workspace]);
    return workspace;
  }
}
