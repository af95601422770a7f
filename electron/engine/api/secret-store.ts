import { join } from 'node:path';
import { z } from 'zod';
import { messageOf } from '../../../shared/errors.ts';
import { jsonFile } from '../base/json-file.ts';
import type { SystemAccess } from './host.ts';

const secretsSchema = z.record(z.string(), z.unknown());
type Secrets = z.infer<typeof secretsSchema>;

/** Each project's passwords, by its path: sealed on disk where the host has a vault, else in memory only. */
export function createSecretStore({ home, vault, log }: SystemAccess) {
  const memory = new Map<string, Secrets>();
  const file = jsonFile(join(home, 'secrets.json'), z.record(z.string(), z.string()), {});

  return {
    async load(project: string): Promise<Secrets> {
      const known = memory.get(project);
      if (known || !vault) return known ?? {};
      const sealed = (await file.read())[project];
      if (sealed === undefined) return {};
      try {
        const secrets = secretsSchema.parse(JSON.parse(await vault.unseal(sealed)));
        memory.set(project, secrets);
        return secrets;
      } catch (error) {
        log?.write(`The saved passwords of ${project} could not be read: ${messageOf(error)}`);
        return {};
      }
    },
    isOnDisk: async (project: string) => vault !== undefined && project in (await file.read()),
    async save(project: string, secrets: Secrets): Promise<void> {
      memory.set(project, secrets);
      if (!vault) return;
      // Asking the vault can bring up the system's keychain prompt, so it is not asked about nothing.
      const sealed = Object.keys(secrets).length > 0 ? await vault.seal(JSON.stringify(secrets)) : null;
      if (sealed === null && !(project in (await file.read()))) return;
      await file.update(({ [project]: _, ...others }) =>
        sealed === null ? others : { ...others, [project]: sealed },
      );
    },
  };
}
