import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../scripts/lib/programs.js';
import { signingArguments } from '../../scripts/lib/signing.js';

test('the draft says of each system what was built and which checks passed', () => {
  const built = (system, upload, smoke) => ({
    name: `Installers on ${system}`,
    steps: [
      { name: 'Upload', conclusion: upload },
      { name: 'Smoke test', conclusion: smoke },
    ],
  });
  const jobs = [
    built('windows', 'success', 'success'),
    built('macos', 'skipped', 'skipped'),
    built('ubuntu', 'success', 'failure'),
    { name: 'test / Tests on windows', conclusion: 'failure' },
    { name: 'test / Tests on ubuntu', conclusion: 'success' },
  ];
  const options = { input: JSON.stringify({ jobs }), encoding: 'utf8' };
  const table = execFileSync(process.execPath, [join(root, 'scripts/release-checks.js')], options);
  expect(table.trim().split('\n').slice(2)).toEqual([
    '| Windows | Attached | Passed | **Failed** |',
    '| macOS | **Not built** | **Not run** | **Not run** |',
    '| Linux | Attached | **Failed** | Passed |',
  ]);
});

test('Windows is signed in the cloud, and half a set-up is refused', () => {
  const profile = {
    SIGNING_ENDPOINT: 'https://signer.invalid',
    SIGNING_ACCOUNT: 'a',
    SIGNING_PROFILE: 'p',
    SIGNING_PUBLISHER: 'Firm, Inc.',
  };
  const login = { AZURE_TENANT_ID: 't', AZURE_CLIENT_ID: 'c', AZURE_CLIENT_SECRET: 'hunter2' };
  const signing = signingArguments('win32', { ...profile, ...login });
  expect(signing).toContain('-c.win.azureSignOptions.publisherName=Firm, Inc.');
  expect(signing.join()).not.toContain('hunter2');
  expect([signingArguments('win32', {}), signingArguments('linux', profile)]).toEqual([[], []]);
  expect(() => signingArguments('win32', profile)).toThrow('also needs AZURE_TENANT_ID');
});
