import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { messageSchema } from '../../core/messages.ts';
import { idSchema } from '../../core/paging.ts';
import { IMPORT_PERMISSION, overlapChoiceSchema, uploadSchema } from '../imports/index.ts';

/** It lists the followed folders too. */
export const ROUTINES_PAGE = '/my-database/boards/routines';

export const folderPathSchema = z
  .string()
  .min(1, 'folderNeeded')
  .max(1000, 'folderNeeded')
  .regex(/^\P{Cc}*$/u, 'folderNeeded');

/** `asks` and `failed` wait for the user. */
export const FILE_STATES = ['imported', 'passed', 'asks', 'failed'] as const;
export type FileState = (typeof FILE_STATES)[number];
export const isWaiting = ({ state }: { state: string }): boolean => state === 'asks' || state === 'failed';

const followedFileSchema = z.object({
  fileId: z.number(),
  /** With its path within the folder. */
  name: z.string(),
  state: z.enum([...FILE_STATES, 'undone']),
  reason: messageSchema.nullable(),
  importId: z.number().nullable(),
});
export type FollowedFile = z.infer<typeof followedFileSchema>;

export const followFormSchema = z.object({
  path: folderPathSchema,
  /** The answer for every file that may be a revision. Without one, each waits for the user. */
  overlap: overlapChoiceSchema.nullable().default(null),
});

const followedFolderSchema = followFormSchema.extend({
  folderId: z.number(),
  fault: messageSchema.nullable(),
  /** The latest first. */
  files: z.array(followedFileSchema),
});
export type FollowedFolder = z.infer<typeof followedFolderSchema>;

const change = { method: 'POST', access: IMPORT_PERMISSION, output: z.null(), changes: ['sources'] } as const;
const ofFolder = z.object({ folderId: idSchema });
const ofFile = z.object({ fileId: idSchema });

export const folderCalls = {
  followedFolders: defineCall({
    method: 'GET',
    path: '/business/folder/list',
    summary: "The server's folders that are followed, with their files. Like every call on them, it is for admins only",
    access: IMPORT_PERMISSION,
    input: z.object({}),
    output: z.array(followedFolderSchema),
    reads: ['sources', 'trade'],
  }),
  followFolder: defineCall({
    ...change,
    path: '/business/folder/follow',
    summary: "Imports a folder's files from now on, or changes what is done with its revisions",
    input: followFormSchema,
    output: ofFolder,
  }),
  unfollowFolder: defineCall({
    ...change,
    path: '/business/folder/unfollow',
    summary: 'Stops following a folder. Its records stay',
    input: ofFolder,
  }),
  uploadFollowedFile: defineCall({
    ...change,
    path: '/business/folder/file/upload',
    summary: "Makes a followed file one of the caller's uploads, so that its questions can be answered",
    input: ofFile,
    output: uploadSchema,
    changes: [],
  }),
  passFollowedFile: defineCall({
    ...change,
    path: '/business/folder/file/pass',
    summary: 'Passes over a file that waits, until it changes',
    input: ofFile,
  }),
};
