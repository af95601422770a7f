import { app, Notification } from 'electron';

/** Answers the function that notifies the user. macOS shows no notification of an unsigned app, so a badge counts those. */
export function createNotifier(onClick: () => void): (title: string, body: string) => void {
  /** A notification that is garbage collected loses its handlers. */
  let notification: Notification | undefined;
  let unseen = 0;

  function showBadge() {
    app.setBadgeCount(++unseen);
    // The badge needs the user's permission, and bouncing does not.
    app.dock?.bounce('informational');
  }
  app.on('browser-window-focus', () => {
    unseen = 0;
    app.setBadgeCount(0);
  });

  return (title, body) => {
    if (!Notification.isSupported()) return showBadge();
    notification = new Notification({ title, body });
    notification.on('click', onClick).on('failed', showBadge).show();
  };
}
