import { z } from 'zod';
import { signInSchema } from '../accounts/auth/index.ts';
import { exportFormatSchema, exportRequestSchema } from '../analysis/exports/index.ts';
import { statementResultSchema, statementSchema } from '../analysis/statements/index.ts';
import { actionSchema } from './actions.ts';
import {
  linkedFilterSchema,
  linkGroupSchema,
  nameSchema,
  pagePathSchema,
  preferencesSchema,
  proxyLoginSchema,
} from './state.ts';

export const MAX_BULK_FILES = 500;

const fileName = z.string().min(1).max(1000);
const address = z.string().min(1).max(4000);
const namedExport = z.strictObject({ request: exportRequestSchema, fileName });
export type NamedExport = z.input<typeof namedExport>;

const byId = z.strictObject({ id: z.string().max(64) });
const byName = z.strictObject({ name: nameSchema });
const inWindow = { newWindow: z.boolean().default(false) };

function command<Input extends z.ZodType>(input: Input): { input: Input; output: z.ZodVoid } {
  return { input, output: z.void() };
}

export const controlledOutcomeSchema = z.discriminatedUnion('outcome', [
  z.object({ outcome: z.literal('returned'), url: z.string() }),
  z.object({ outcome: z.literal('canceled') }),
  /** The user went on in their own browser, so the caller must ask the server how it ended. */
  z.object({ outcome: z.literal('browser') }),
]);
export type ControlledOutcome = z.infer<typeof controlledOutcomeSchema>;

/** Everything that a window may ask of the main process. None takes a path on the disk: dialogs choose those. */
export const commands = {
  setPreferences: command(preferencesSchema.partial().strict()),
  copyText: command(z.strictObject({ text: z.string().max(50_000_000) })),
  copyTable: command(z.strictObject({ text: z.string().max(50_000_000), html: z.string().max(200_000_000) })),
  copyPicture: command(z.strictObject({ png: z.string().startsWith('data:image/png;base64,').max(50_000_000) })),
  runAction: command(z.strictObject({ action: actionSchema })),

  openWindow: command(z.strictObject({ path: pagePathSchema })),
  joinLinkGroup: command(z.strictObject({ group: linkGroupSchema.nullable(), filter: linkedFilterSchema.nullable() })),
  shareFilter: command(z.strictObject({ filter: linkedFilterSchema })),
  saveLayout: command(byName),
  openLayout: command(byName),
  deleteLayout: command(byName),
  openControlled: {
    input: z.strictObject({ url: address, returnUrl: address }),
    output: controlledOutcomeSchema,
  },

  /** `null` if the user gave up. */
  signInWithSso: { input: z.strictObject({}), output: signInSchema.omit({ access_token: true }).nullable() },

  openWorkspace: command(byId.extend({ ...inWindow, path: pagePathSchema.optional() })),
  createWorkspace: command(byName.extend(inWindow)),
  /** `address` is the platform's, or a whole sign-in link. */
  connectPlatform: command(z.strictObject({ address, ...inWindow })),
  forgetWorkspace: command(byId),
  reconnect: command(z.strictObject({})),
  /** With no `login`, the user declines. */
  answerProxy: command(z.strictObject({ proxy: address, login: proxyLoginSchema.optional() })),

  /** The output is false when the user closed the dialog. */
  saveExport: { input: namedExport, output: z.boolean() },
  saveExports: {
    input: z.strictObject({ exports: z.array(namedExport).min(1).max(MAX_BULK_FILES) }),
    output: z.boolean(),
  },
  saveFile: {
    input: z.strictObject({
      url: z
        .string()
        .max(100_000_000)
        .regex(/^(\/api\/|data:)/),
      fileName,
    }),
    output: z.boolean(),
  },
  /** For a followed folder or a routine. The output is `null` when the user closed the dialog. */
  chooseFolder: { input: z.strictObject({}), output: z.string().nullable() },
  savePdf: { input: z.strictObject({ fileName }), output: z.boolean() },
  cancelDownload: command(byId),
  cancelDownloads: command(z.strictObject({})),
  retryDownload: command(byId),
  /** Tries again under a name that a dialog asks for. */
  redirectDownload: command(byId),
  openDownload: command(byId),
  showDownload: command(byId),
  clearDownloads: command(z.strictObject({})),

  /** A window runs one statement at a time: another cancels it. */
  runStatement: {
    input: z.strictObject({ text: statementSchema }),
    output: statementResultSchema.extend({ milliseconds: z.number() }),
  },
  /** The output is `null` when the user closed the dialog. */
  exportStatement: {
    input: z.strictObject({ text: statementSchema, format: exportFormatSchema, fileName }),
    output: z.object({ name: z.string(), rows: z.number() }).nullable(),
  },
  cancelStatement: command(z.strictObject({})),
};
export type CommandName = keyof typeof commands;
export type CommandInput<Name extends CommandName> = z.input<(typeof commands)[Name]['input']>;
export type ParsedCommandInput<Name extends CommandName> = z.output<(typeof commands)[Name]['input']>;
export type CommandOutput<Name extends CommandName> = z.output<(typeof commands)[Name]['output']>;
