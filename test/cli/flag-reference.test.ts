import { expect, test } from 'vitest';
import { createProgram } from '../../electron/cli/program.ts';
import { flagOf, SETTING_GROUPS } from '../../shared/config.ts';

const UPDATE = 'npx vitest run test/cli/flag-reference.test.ts -u';

const code = (text) => `\`${text}\``;
const optionFor = (command, key) => command.options.find(({ long }) => long === `--${flagOf(key)}`);

function table(head, rows) {
  if (rows.length === 0) return [];
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [[head, head.map(() => '---'), ...rows].map(line).join('\n')];
}

function settingsTaken(command) {
  const parts = SETTING_GROUPS.map(({ title, settings }) => {
    const keys = Object.keys(settings);
    const taken = keys.filter((key) => optionFor(command, key)?.helpGroupHeading);
    const whole = taken.length === keys.length;
    return {
      whole,
      names: whole && taken.length > 0 ? [title] : taken.map((key) => code(`--${flagOf(key)}`)),
    };
  });
  const names = parts.flatMap(({ names }) => names);
  if (names.length === 0) return [];
  return [`[Settings](#settings): ${parts.every(({ whole }) => whole) ? 'all' : names.join(', ')}.`];
}

function commandSection(command) {
  const help = command.createHelp();
  const own = command.options.filter((option) => !option.hidden && !option.helpGroupHeading);
  return [
    `### ${command.name()}`,
    code(help.commandUsage(command)),
    command.description(),
    ...table(
      ['Argument or flag', 'Meaning'],
      [
        ...command.registeredArguments.map((argument) => [code(argument.name()), argument.description]),
        ...own.map((option) => [code(option.flags), help.optionDescription(option)]),
      ],
    ),
    ...settingsTaken(command),
  ];
}

function settingsSection(crawl, { title, settings }) {
  const rows = Object.keys(settings).map((key) => {
    const { flags, description } = optionFor(crawl, key);
    return [code(flags), code(key), description];
  });
  return rows.length === 0 ? [] : [`### ${title}`, ...table(['Flag', 'Key', 'Meaning'], rows)];
}

test(`docs/reference/flags.md is up to date (else run: ${UPDATE})`, async () => {
  const { commands } = createProgram();
  const crawl = commands.find((command) => command.name() === 'crawl');
  const blocks = [
    '# Commands, flags and settings',
    `Generated from the commands and the settings schema by ${code(UPDATE)}. See [the command line](command-line.md) for how they work together.`,
    '## Commands',
    ...commands.flatMap(commandSection),
    '## Settings',
    'The key names a setting in a config file and in [the library](library.md)’s options.',
    ...SETTING_GROUPS.flatMap((group) => settingsSection(crawl, group)),
  ];
  await expect(`${blocks.join('\n\n')}\n`).toMatchFileSnapshot('../../docs/reference/flags.md');
});
