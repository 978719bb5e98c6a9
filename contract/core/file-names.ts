/** Leaves room for a number and an extension within the 255 bytes that file systems allow. */
const MAX_STEM_BYTES = 200;
const WINDOWS_DEVICE = /^(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)/i;

/** A name that every system accepts, and that cannot lead out of its folder. */
export function safeStem(name: string): string {
  const clean = name.toWellFormed().replace(/[\p{Cc}\p{Cf}<>:"/\\|?*]+/gu, ' ');
  const { read } = new TextEncoder().encodeInto(clean, new Uint8Array(MAX_STEM_BYTES));
  const stem = clean
    .slice(0, read)
    .replace(/\s+/g, ' ')
    .replace(/^[. ]+|[. ]+$/g, '');
  return WINDOWS_DEVICE.test(stem) ? `_${stem}` : stem || 'Portolan';
}
