/** One argument, as it must be typed into the platform's shell. */
export function shellQuote(argument: string, platform: NodeJS.Platform = process.platform): string {
  if (platform === 'win32') return /^[\w./\\:-]+$/.test(argument) ? argument : `"${argument}"`;
  return /^[\w./:=@%+,-]+$/.test(argument) ? argument : `'${argument.replaceAll("'", "'\\''")}'`;
}

/** A Siteloupe command, begun the way that the user began this one. */
export function commandLine(...args: string[]): string {
  const launcher = process.env.npm_lifecycle_event === 'start' ? 'npm start --' : 'siteloupe';
  return [launcher, ...args.map((argument) => shellQuote(argument))].join(' ');
}
