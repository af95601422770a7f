import type { SystemAccess } from './host.ts';

const environmentHasProxy = () =>
  ['HTTP_PROXY', 'HTTPS_PROXY', 'http_proxy', 'https_proxy'].some((name) => process.env[name]);

/** The system's proxy for `url`, unless the environment names one. */
export async function systemProxyFor(system: SystemAccess, url?: string) {
  if (!url || !/^https?:/.test(url) || environmentHasProxy()) return null;
  return (await system.systemProxy?.(url)) ?? null;
}
