import { useRef, useState } from 'react';

/** A value that the server keeps. A change shows at once, and changes are sent in their order. */
export function useSaved<Value>(
  stored: Value,
  save: (value: Value) => Promise<unknown>,
): [Value, (value: Value) => void] {
  const text = JSON.stringify(stored);
  const [seen, setSeen] = useState(text);
  const [draft, setDraft] = useState<Value>();
  const [saving, setSaving] = useState(0);
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  if (seen !== text) setSeen(text);
  if (draft !== undefined && saving === 0 && (seen !== text || JSON.stringify(draft) === text)) setDraft(undefined);

  const change = (value: Value): void => {
    setDraft(value);
    setSaving((count) => count + 1);
    queue.current = queue.current
      .then(() => save(value))
      // A failure has had its toast.
      .catch(() => setDraft(undefined))
      .finally(() => setSaving((count) => count - 1));
  };
  return [draft ?? stored, change];
}
