import { Button, type IconName } from '@blueprintjs/core';
import type { ChainedCommands, Editor } from '@tiptap/core';
import { EditorContent, useEditor } from '@tiptap/react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { z } from 'zod';
import { pictureUrl } from '../../../../contract/platform/kit/index.ts';
import { isSafeLink, type RichText } from '../../../../contract/content/news/index.ts';
import { Field, FormDialog, InputField, useForm, type Binding } from '../../../ui/form/index.ts';
import { EXTENSIONS } from './extensions.ts';
import { PictureButton } from './PictureButton.tsx';

const STYLES = [
  ['bold', 'bold', (chain) => chain.toggleBold()],
  ['italic', 'italic', (chain) => chain.toggleItalic()],
  ['underline', 'underline', (chain) => chain.toggleUnderline()],
  ['heading', 'header', (chain) => chain.toggleHeading({ level: 2 })],
  ['bulletList', 'properties', (chain) => chain.toggleBulletList()],
  ['orderedList', 'numbered-list', (chain) => chain.toggleOrderedList()],
  ['blockquote', 'citation', (chain) => chain.toggleBlockquote()],
  ['undo', 'undo', (chain) => chain.undo()],
  ['redo', 'redo', (chain) => chain.redo()],
] as const satisfies [string, IconName, (chain: ChainedCommands) => ChainedCommands][];

const linkSchema = z.object({
  href: z
    .string()
    .trim()
    .refine((href) => href === '' || isSafeLink(href), 'hrefInvalid'),
});

/** Goes after what is selected, and leaves the caret below it. A picture that stayed selected would be replaced by the next key. */
function insertPicture(editor: Editor, src: string): void {
  editor.chain().focus().insertContentAt(editor.state.selection.to, { type: 'image', attrs: { src } }).run();
  if (!editor.isActive('image')) return;
  const { to, $to } = editor.state.selection;
  if ($to.nodeAfter?.isTextblock) editor.commands.setTextSelection(to + 1);
  else editor.commands.insertContentAt(to, { type: 'paragraph' });
}

function LinkDialog({ editor, onClose }: { editor: Editor; onClose: () => void }) {
  const { t } = useTranslation();
  const form = useForm({
    schema: linkSchema,
    initial: { href: String(editor.getAttributes('link').href ?? '') },
    submit({ href }) {
      const chain = editor.chain().focus().extendMarkRange('link');
      if (href === '') chain.unsetLink().run();
      else if (editor.state.selection.empty && !editor.isActive('link'))
        chain.insertContent({ type: 'text', text: href, marks: [{ type: 'link', attrs: { href } }] }).run();
      else chain.setLink({ href }).run();
      onClose();
      return Promise.resolve();
    },
  });
  return (
    <FormDialog title={t('news.editor.link')} action={t('common.apply')} form={form} onClose={onClose}>
      <InputField
        autoFocus
        label={t('news.editor.address')}
        hint={t('news.editor.addressHint')}
        {...form.field('href')}
      />
    </FormDialog>
  );
}

export function RichTextField({ label, value, onValueChange, fault }: Binding<RichText> & { label: string }) {
  const { t } = useTranslation();
  const [isLinking, setLinking] = useState(false);
  const [content] = useState(value);
  const editor = useEditor({
    extensions: EXTENSIONS,
    content,
    shouldRerenderOnTransaction: true,
    editorProps: { attributes: { class: 'rich-text', role: 'textbox', 'aria-multiline': 'true', 'aria-label': label } },
    onUpdate: (change) => onValueChange(change.editor.getJSON() as RichText),
  });
  return (
    <Field label={label} fault={fault}>
      {() => (
        <div className="rich-editor">
          <div className="toolbar">
            {STYLES.map(([name, icon, apply]) => (
              <Button
                key={name}
                variant="minimal"
                icon={icon}
                title={t(`news.editor.${name}`)}
                active={editor.isActive(name)}
                onClick={() => apply(editor.chain().focus()).run()}
              />
            ))}
            <Button
              variant="minimal"
              icon="link"
              title={t('news.editor.link')}
              active={editor.isActive('link')}
              onClick={() => setLinking(true)}
            />
            <PictureButton
              variant="minimal"
              title={t('news.editor.picture')}
              onPicture={(id) => insertPicture(editor, pictureUrl(id))}
            />
          </div>
          <EditorContent editor={editor} />
          {isLinking && <LinkDialog editor={editor} onClose={() => setLinking(false)} />}
        </div>
      )}
    </Field>
  );
}
