import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { toHttpRequest } from '../../core/request.ts';

export const MAX_PICTURE_BYTES = 2_000_000;

export const pictureCalls = {
  uploadPicture: defineCall({
    method: 'POST',
    path: '/file/picture',
    summary: 'Stores a JPEG or PNG of up to 2 MB that anyone may see',
    access: 'file:picture:add',
    input: z.object({}),
    output: z.object({ id: z.string() }),
    transport: 'upload',
    changes: [],
  }),
  picture: defineCall({
    method: 'GET',
    path: '/file/picture/:id',
    summary: 'A picture of the shop or of an article',
    access: 'public',
    input: z.object({ id: z.uuid() }),
    output: z.unknown(),
    transport: 'media',
  }),
};

/** Empty for no picture. */
export const pictureUrl = (id: string | null): string => (id ? toHttpRequest(pictureCalls.picture, { id }).url : '');
