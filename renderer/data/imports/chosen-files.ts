import type { ChosenFile } from './upload.ts';

/** What operating systems and an open Excel leave in a folder. */
const LITTER = /^(\.|~\$|thumbs\.db$|desktop\.ini$)/i;

export function chosenFiles(files: Iterable<File>): ChosenFile[] {
  return [...files]
    .filter((file) => !(file.webkitRelativePath && LITTER.test(file.name)))
    .map((file) => ({ file, name: file.webkitRelativePath || file.name }));
}

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // Each read gives at most a hundred.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return entries.sort((a, b) => a.name.localeCompare(b.name));
    entries.push(...batch);
  }
}

async function filesUnder(entry: FileSystemEntry): Promise<ChosenFile[]> {
  if (entry.isDirectory) {
    const entries = (await entriesOf(entry as FileSystemDirectoryEntry)).filter(({ name }) => !LITTER.test(name));
    return (await Promise.all(entries.map(filesUnder))).flat();
  }
  const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
  return [{ file, name: entry.fullPath.slice(1) }];
}

/** Call it during the drop event: the transfer is emptied afterwards. */
export async function droppedFiles(transfer: DataTransfer): Promise<ChosenFile[]> {
  const dropped = [...transfer.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : Promise.resolve(chosenFiles(file ? [file] : []));
  });
  return (await Promise.all(dropped)).flat();
}
