import electron, { clipboard, nativeImage, type NativeImage } from 'electron';

interface OlderClipboard {
  writeImage: (image: NativeImage) => void;
  write: (data: { text: string; html: string }) => void;
}

/** Where our own Electron cannot be downloaded, the launcher runs an older one, with another clipboard. */
const older = (): OlderClipboard | undefined =>
  'writeImage' in clipboard ? (clipboard as unknown as OlderClipboard) : undefined;

/** `png` is a `data:` URL. */
export async function copyPicture(png: string): Promise<void> {
  if (older()) older()?.writeImage(nativeImage.createFromDataURL(png));
  else await clipboard.write([new electron.ClipboardItem({ 'image/png': await (await fetch(png)).blob() })]);
}

export async function copyTable({ text, html }: { text: string; html: string }): Promise<void> {
  if (older()) older()?.write({ text, html });
  else await clipboard.write([new electron.ClipboardItem({ 'text/plain': text, 'text/html': html })]);
}
