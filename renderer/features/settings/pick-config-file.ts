import { parseConfigFile } from '../../../shared/config/file.ts';
import { pickUpload } from '../../app/files.ts';

/** The settings that a chosen config file names; null when none is chosen. Throws for a file that is not one. */
export async function pickConfigFile() {
  const upload = await pickUpload('.json,.jsonc');
  if (!upload) return null;
  const bytes = Uint8Array.from(atob(upload.base64), (byte) => byte.charCodeAt(0));
  return { name: upload.name, given: parseConfigFile(upload.name, bytes) };
}
