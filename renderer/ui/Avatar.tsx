import { Icon } from '@blueprintjs/core';

/** An empty `url` shows the placeholder. */
export function Avatar({ url, size }: { url: string; size: number }) {
  return (
    <span className="avatar" style={{ width: size, height: size }}>
      {url ? <img src={url} alt="" /> : <Icon icon="person" size={Math.round(size / 2)} />}
    </span>
  );
}
