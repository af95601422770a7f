import { copyFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { safeStorage, session } from 'electron';
import type { SystemAccess, Vault } from '../engine/api/host.ts';
import { proxyFromPac } from './system-proxy.ts';

const vault: Vault = {
  async seal(text) {
    // Without a keyring, Linux "encrypts" with a password that is in Chromium's source.
    if (process.platform === 'linux' && safeStorage.getSelectedStorageBackend() === 'basic_text') return null;
    if (!(await safeStorage.isAsyncEncryptionAvailable())) return null;
    return (await safeStorage.encryptStringAsync(text)).toString('base64');
  },
  unseal: async (sealed) => (await safeStorage.decryptStringAsync(Buffer.from(sealed, 'base64'))).result,
};

/** The key store and the proxy, for the window and for commands alike. Both work only once Electron is ready. */
export const systemAccess = (home: string): SystemAccess => ({
  home,
  vault,
  systemProxy: async (url) => proxyFromPac(await session.defaultSession.resolveProxy(url)),
});

/**
 * On Windows the key that seals passwords lies in the "Local State" of Chromium's profile, itself sealed for the account.
 * A command has a profile of its own, so it needs the window's copy before Electron is ready.
 */
export function shareVaultKey(windowProfile: string, commandProfile: string): void {
  const state = join(windowProfile, 'Local State');
  if (existsSync(state)) copyFileSync(state, join(commandProfile, 'Local State'));
}
