import type { Config } from '../../../shared/config.ts';
import type { SystemAccess } from './host.ts';

const environmentHasProxy = () =>
  ['HTTP_PROXY', 'HTTPS_PROXY', 'http_proxy', 'https_proxy'].some((name) => process.env[name]);

/** The system's proxy for `url`, where neither the settings nor the environment name one. */
export async function systemProxyFor(system: SystemAccess, { proxy }: Pick<Config, 'proxy'>, url?: string) {
  if (proxy !== null || !url || !/^https?:/.test(url) || environmentHasProxy()) return null;
  return (await system.systemProxy?.(url)) ?? null;
}
