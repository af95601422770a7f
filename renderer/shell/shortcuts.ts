import type { MenuCommand } from '../../shared/api.ts';
import { onEvent } from '../app/api.ts';
import { dialogs } from '../app/dialogs.ts';
import { closeInspector, navigate } from '../app/navigation.ts';
import { availableCommands } from '../app/registry.ts';
import { openPalette } from './palette.tsx';

const openSettings = () => navigate('settings');
const isDialogOpen = () => dialogs.get().length > 0 || document.querySelector('.dialog') !== null;

function commandForKey(key: string): (() => unknown) | undefined {
  if (key === 'k') return openPalette;
  if (key === ',') return openSettings;
  const search = key === 'f' && document.querySelector<HTMLInputElement>('[data-find]');
  if (search) return () => search.select();
  return availableCommands().find((command) => command.key === key)?.run;
}

function onKeyDown(event: KeyboardEvent) {
  if (event.defaultPrevented || event.altKey || event.shiftKey || isDialogOpen()) return;
  if (event.key === 'Escape' && !(event.target instanceof HTMLInputElement)) closeInspector();
  const run = (event.ctrlKey || event.metaKey) && commandForKey(event.key.toLowerCase());
  if (!run) return;
  event.preventDefault();
  run();
}

function onMenuCommand(menu: MenuCommand) {
  if (isDialogOpen()) return;
  if (menu === 'palette') openPalette();
  else if (menu === 'settings') openSettings();
  else
    availableCommands()
      .find((command) => command.menu === menu)
      ?.run();
}

export function listenForCommands() {
  addEventListener('keydown', onKeyDown);
  onEvent('menu.command', onMenuCommand);
}
