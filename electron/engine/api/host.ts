import type { SavedFile } from '../../../shared/api/request.ts';
import type { Log } from './log-file.ts';

/** A place to write a file for the user. */
export interface Destination {
  path: string;
  /** Called once the file is complete. */
  deliver(): SavedFile;
  /** Called instead when it was not written. */
  discard?(): Promise<void>;
}

/** Encryption that is tied to the user's account. */
export interface Vault {
  /** Null where the system offers no real protection. */
  seal(text: string): Promise<string | null>;
  unseal(sealed: string): Promise<string>;
}

/** What the engine needs from the desktop app or the browser host. */
export interface HostServices {
  kind: 'desktop' | 'browser';
  /** The folder for projects, the recent list and preferences. */
  home: string;
  /** Null when the user cancels. `name` is safe as a file name on every system. */
  chooseDestination(name: string): Promise<Destination | null>;
  chooseProject?(): Promise<string | null>;
  /** Asks the user, whose answer is no unless they choose `yes`. */
  confirm?(asked: { question: string; detail: string; yes: string }): Promise<boolean>;
  /** Gets only http and https URLs. */
  openExternal?(url: string): Promise<void>;
  /** Without it a deleted project is removed for good. */
  trash?(path: string): Promise<void>;
  /** Without it passwords last as long as the engine. */
  vault?: Vault;
  /** A4 pages of a self-contained document. `footer` is a template of Chromium's. */
  printToPdf?(html: string, footer: string): Promise<Uint8Array>;
  systemProxy?(url: string): Promise<string | null>;
  notify?(title: string, body: string): void;
  log?: Log;
}

/** What the desktop app lends to a command that it runs without a window. */
export type SystemAccess = Pick<HostServices, 'home' | 'vault' | 'systemProxy' | 'log'>;
