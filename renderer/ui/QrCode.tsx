import { renderSVG } from 'uqr';

/** Black on white in both themes, since scanners need the contrast. */
export function QrCode({ text, label, size = 176 }: { text: string; label: string; size?: number }) {
  const picture = renderSVG(text, { ecc: 'M', border: 3 });
  return <img src={`data:image/svg+xml,${encodeURIComponent(picture)}`} alt={label} width={size} height={size} />;
}
