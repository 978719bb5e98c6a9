import type { ExportRequestInput } from '../../../contract/analysis/exports/index.ts';
import type { Topic } from '../../../contract/core/events.ts';
import type { NamedExport, Preferences } from '../../../contract/desktop/index.ts';

export type { Preferences };

export type Unsubscribe = () => void;

/** What differs between the desktop app and a browser. A method that fails rejects with an `AppError`. */
export interface Host {
  kind: 'desktop' | 'browser';
  preferences(): Preferences;
  setPreferences(change: Partial<Preferences>): void;
  /** Also fires for changes made in other windows. */
  onPreferences(listener: (preferences: Preferences) => void): Unsubscribe;
  /** Follows the server's changes. Subscribe while signed in. */
  onChange(listener: (topic: Topic) => void): Unsubscribe;
  /** Asks where to save and queues the export among the downloads. `fileName` has no extension. */
  saveExport(request: ExportRequestInput, fileName: string): Promise<void>;
  /** Asks for a folder and queues every export into it. False if the user chose none. */
  saveExports(exports: NamedExport[]): Promise<boolean>;
  /** Saves a file that a media call serves, or a chart's picture given as a `data:` URL. */
  saveFile(url: string, fileName: string): Promise<void>;
  /** Saves the page as its print styles show it. A browser opens its print dialog. `fileName` has no extension. */
  savePdf(fileName: string): Promise<void>;
  copyText(text: string): Promise<void>;
  /** Takes a table that may still be loading, for the same reason as a picture. */
  copyTable(table: Promise<{ text: string; html: string }>): Promise<void>;
  /** Takes a PNG as a `data:` URL that is still being drawn, since a browser copies only right after a click. */
  copyPicture(png: Promise<string>): Promise<void>;
  /** Opens a page of the app in a new window, or a browser's new tab. */
  openWindow(path: string): void;
}
