import electron, { clipboard, nativeImage, type NativeImage } from 'electron';

/** `png` is a `data:` URL. Where our own Electron cannot be downloaded, the launcher runs an older one, with another clipboard. */
export async function copyPicture(png: string): Promise<void> {
  const { writeImage } = clipboard as { writeImage?: (image: NativeImage) => void };
  if (writeImage) writeImage.call(clipboard, nativeImage.createFromDataURL(png));
  else await clipboard.write([new electron.ClipboardItem({ 'image/png': await (await fetch(png)).blob() })]);
}
