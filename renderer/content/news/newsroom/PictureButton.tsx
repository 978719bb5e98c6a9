import { Button, type ButtonProps } from '@blueprintjs/core';
import { useRef, useState } from 'react';
import { uploadFile } from '../../../client/api/index.ts';
import { toastFailure } from '../../../client/toast.ts';

/** Asks for a picture, stores it, and gives its id. */
export function PictureButton({ onPicture, ...button }: ButtonProps & { onPicture: (id: string) => void }) {
  const input = useRef<HTMLInputElement>(null);
  const [isSending, setSending] = useState(false);
  function send(file: File): void {
    setSending(true);
    void uploadFile('uploadPicture', {}, file)
      .then(({ id }) => onPicture(id), toastFailure)
      .finally(() => setSending(false));
  }
  return (
    <>
      <Button icon="media" {...button} loading={isSending} onClick={() => input.current?.click()} />
      <input
        ref={input}
        hidden
        type="file"
        accept="image/jpeg,image/png"
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) send(file);
          target.value = '';
        }}
      />
    </>
  );
}
