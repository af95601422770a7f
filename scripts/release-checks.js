// Reads what `gh run view --json jobs` prints of the release workflow, and prints the draft's table of checks.
import { json } from 'node:stream/consumers';

const SYSTEMS = { windows: 'Windows', macos: 'macOS', ubuntu: 'Linux' };

const { jobs } = await json(process.stdin);

function wordFor(part) {
  if (part?.conclusion === 'success') return 'Passed';
  return ['failure', 'timed_out'].includes(part?.conclusion) ? '**Failed**' : '**Not run**';
}

function rowOf([system, label]) {
  const job = (kind) => jobs.find(({ name }) => name.endsWith(`${kind} on ${system}`));
  const step = (wanted) => job('Installers')?.steps.find(({ name }) => name === wanted);
  const installer = step('Upload')?.conclusion === 'success' ? 'Attached' : '**Not built**';
  return `| ${label} | ${installer} | ${wordFor(step('Smoke test'))} | ${wordFor(job('Tests'))} |`;
}

const head = ['| System | Installer | Smoke test of the built app | Tests |', '| --- | --- | --- | --- |'];
console.log([...head, ...Object.entries(SYSTEMS).map(rowOf)].join('\n'));
