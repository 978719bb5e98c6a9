import { ipcMain, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron';
import { z } from 'zod';
import { AppError } from '../contract/catalogue.ts';
import { messageOf } from '../contract/client.ts';
import { CHANNELS, commands, type CommandName, type CommandResult } from '../contract/desktop/index.ts';
import { APP_ORIGIN } from './addresses.ts';
import { commandHandlers } from './commands.ts';
import { log } from './log.ts';
import { showFailure } from './notices.ts';
import { importFiles } from './opening.ts';
import type { Services } from './services.ts';
import { stateOf } from './state.ts';
import type { AppWindow } from './windows/app-window.ts';

const commandNameSchema = z.enum(Object.keys(commands) as CommandName[]);
const droppedPathsSchema = z.array(z.string().min(1).max(32_767)).max(1000);

function parse<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new AppError('invalidInput', { detail: z.prettifyError(parsed.error).slice(0, 300) });
  return parsed.data;
}

/** The only listeners for messages from pages. Each checks who sent it, and then what it holds. */
export function listenToPages(services: Services): void {
  const handlers = commandHandlers(services);

  /** Only the top frame of one of our windows, showing one of our pages, is heard. */
  const senderOf = ({ sender, senderFrame }: IpcMainEvent | IpcMainInvokeEvent): AppWindow | undefined =>
    senderFrame === sender.mainFrame && senderFrame.origin === APP_ORIGIN
      ? services.windows.all.find(({ native }) => !native.isDestroyed() && native.webContents === sender)
      : undefined;

  ipcMain.on(CHANNELS.state, (event) => {
    const window = senderOf(event);
    event.returnValue = window ? stateOf(services, window) : null;
    window?.pageListens();
  });

  ipcMain.on(CHANNELS.dropped, (event, paths: unknown) => {
    const window = senderOf(event);
    const dropped = droppedPathsSchema.safeParse(paths).data;
    if (window && dropped) importFiles(services, dropped, window).catch((error: unknown) => showFailure(window, error));
  });

  ipcMain.handle(CHANNELS.command, async (event, name: unknown, input: unknown): Promise<CommandResult> => {
    try {
      const window = senderOf(event);
      if (!window) throw new AppError('forbidden');
      const command = parse(commandNameSchema, name);
      const parsed = parse<unknown>(commands[command].input, input);
      return { ok: true, output: await handlers[command](parsed as never, window) };
    } catch (error) {
      if (!(error instanceof AppError)) log.error('A command failed', error);
      return { ok: false, error: messageOf(error) };
    }
  });
}
