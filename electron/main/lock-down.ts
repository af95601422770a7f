import type { Session, WebContents } from 'electron';
import { isOwnUrl } from './protocol.ts';

const mayUse = (permission: string) => permission === 'clipboard-sanitized-write';

/** The window may copy to the clipboard, and may reach nothing but its own files. */
export function lockDownSession(session: Session): void {
  session.setPermissionRequestHandler((_contents, permission, answer) => answer(mayUse(permission)));
  session.setPermissionCheckHandler((_contents, permission) => mayUse(permission));
  // On Windows and Linux the spell checker downloads its dictionaries from Google.
  session.setSpellCheckerLanguages([]);
  session.setSpellCheckerEnabled(false);
  session.webRequest.onBeforeRequest(({ url }, answer) =>
    answer({ cancel: /^(https?|wss?|file):/.test(url) }),
  );
}

export function lockDownContents(contents: WebContents): void {
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  contents.on('will-attach-webview', (event) => event.preventDefault());
  // Reloading is a navigation too.
  contents.on('will-navigate', (event) => {
    if (!isOwnUrl(event.url)) event.preventDefault();
  });
}
