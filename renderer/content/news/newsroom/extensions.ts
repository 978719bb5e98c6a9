import { Image } from '@tiptap/extension-image';
import { StarterKit } from '@tiptap/starter-kit';
import { isOwnPicture, isSafeLink } from '../../../../contract/content/news/index.ts';

/** No more than the server stores, so that what is pasted loses the rest at once and not on saving. */
export const EXTENSIONS = [
  StarterKit.configure({
    code: false,
    codeBlock: false,
    heading: { levels: [2, 3] },
    link: { openOnClick: false, autolink: false, defaultProtocol: 'https', isAllowedUri: isSafeLink },
  }),
  Image.extend({
    parseHTML: () => [{ tag: 'img[src]', getAttrs: (image) => isOwnPicture(image.getAttribute('src') ?? '') && null }],
    addInputRules: () => [],
  }),
];
