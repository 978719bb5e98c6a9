import type { Ref } from 'react';

/** Hidden: a button clicks it. The same file can be chosen twice. */
export function FileInput({ ref, onFile }: { ref: Ref<HTMLInputElement>; onFile: (file: File) => void }) {
  return (
    <input
      ref={ref}
      hidden
      type="file"
      data-testid="table-file"
      onChange={({ target }) => {
        const file = target.files?.[0];
        if (file) onFile(file);
        target.value = '';
      }}
    />
  );
}
