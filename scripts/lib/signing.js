import { ScriptError } from './programs.js';

/** The builder's options for Azure Trusted Signing, by the variable that gives each. */
const AZURE_OPTIONS = {
  SIGNING_ENDPOINT: 'endpoint',
  SIGNING_ACCOUNT: 'codeSigningAccountName',
  SIGNING_PROFILE: 'certificateProfileName',
  SIGNING_PUBLISHER: 'publisherName',
};
const AZURE_LOGIN = ['AZURE_TENANT_ID', 'AZURE_CLIENT_ID', 'AZURE_CLIENT_SECRET'];

/** A Windows certificate's key cannot leave its hardware, so a service signs. Half a set-up must not end unsigned. */
function forWindows(env) {
  const needed = [...Object.keys(AZURE_OPTIONS), ...AZURE_LOGIN];
  if (!Object.keys(AZURE_OPTIONS).some((name) => env[name])) return [];
  const missing = needed.filter((name) => !env[name]);
  if (missing.length > 0) throw new ScriptError(`Signing for Windows also needs ${missing.join(', ')}.`);
  return Object.entries(AZURE_OPTIONS).map(
    ([name, option]) => `-c.win.azureSignOptions.${option}=${env[name]}`,
  );
}

/** Flipping fuses breaks Electron's own signature, and an Apple-silicon Mac runs nothing that has none. */
const forMac = (env) =>
  env.CSC_LINK || env.CSC_NAME
    ? []
    : ['-c.mac.identity=-', '-c.mac.hardenedRuntime=false', '-c.mac.notarize=false'];

/** The builder's arguments that sign with what the environment offers. */
export const signingArguments = (platform, env) =>
  ({ win32: forWindows, darwin: forMac })[platform]?.(env) ?? [];
