import { type BrowserWindow, dialog, shell } from 'electron';
import { messageOf } from '../../shared/errors.ts';
import type { SystemAccess } from '../engine/api/host.ts';
import { systemProxyFor } from '../engine/api/system-proxy.ts';
import { releasesAddress, version } from '../engine/base/about.ts';

/** Asks once whether there is a newer release, and offers to open its page. It downloads nothing. */
async function offerUpdate(address: string, parent: BrowserWindow, system: SystemAccess): Promise<void> {
  try {
    const { newerRelease } = await import('../engine/project/updates.ts');
    const update = await newerRelease(address, version, await systemProxyFor(system, address));
    const { response } = await dialog.showMessageBox(parent, {
      message: update ? `Siteloupe ${update.version} is available.` : 'There is no newer release.',
      detail: `You have ${version}.`,
      buttons: update ? ['Open the download page', 'Later'] : ['OK'],
      cancelId: update ? 1 : 0,
    });
    if (update && response === 0) await shell.openExternal(update.url);
  } catch (error) {
    await dialog.showMessageBox(parent, { type: 'error', message: messageOf(error) });
  }
}

/** The menu's action, which a build that does not know where its releases are does without. */
export function updateCheck(
  showWindow: () => BrowserWindow,
  system: SystemAccess,
  address = releasesAddress,
) {
  return address ? () => offerUpdate(address, showWindow(), system) : undefined;
}
