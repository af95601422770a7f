import { Check, type LucideIcon } from 'lucide-react';
import { DropdownMenu, ContextMenu as RadixContextMenu, Popover as RadixPopover } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  hint?: string;
  checked?: boolean;
  disabled?: boolean;
  danger?: boolean;
  run(): unknown;
}

/** False entries are left out, so that a list can be written with conditions. */
export type MenuEntry = MenuItem | { heading: string } | 'separator' | false;

function entries(parts: typeof DropdownMenu | typeof RadixContextMenu, items: MenuEntry[]) {
  return items.map((item, position) => {
    const key = String(position);
    if (!item) return null;
    if (item === 'separator') return <parts.Separator key={key} className="menu-separator" />;
    if ('heading' in item)
      return (
        <parts.Label key={key} className="menu-heading">
          {item.heading}
        </parts.Label>
      );
    return (
      <parts.Item
        key={key}
        className={item.danger ? 'menu-item danger' : 'menu-item'}
        disabled={item.disabled}
        aria-current={item.checked}
        onSelect={() => item.run()}
      >
        {item.icon && <item.icon />}
        <span className="grow truncate">{item.label}</span>
        {item.hint && <span className="menu-hint">{item.hint}</span>}
        {item.checked && <Check />}
      </parts.Item>
    );
  });
}

type Align = 'start' | 'center' | 'end';

export function Menu({
  trigger,
  items,
  align = 'start',
}: {
  trigger: ReactElement;
  items: MenuEntry[];
  align?: Align;
}) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="menu" align={align} sideOffset={4} collisionPadding={8}>
          {entries(DropdownMenu, items)}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

function ContextEntries({ items }: { items(): MenuEntry[] }) {
  return entries(RadixContextMenu, items());
}

/** `items` is asked only while the menu is open. */
export function ContextMenu({ items, children }: { items(): MenuEntry[]; children: ReactElement }) {
  return (
    <RadixContextMenu.Root modal={false}>
      <RadixContextMenu.Trigger asChild>{children}</RadixContextMenu.Trigger>
      <RadixContextMenu.Portal>
        <RadixContextMenu.Content className="menu" collisionPadding={8}>
          <ContextEntries items={items} />
        </RadixContextMenu.Content>
      </RadixContextMenu.Portal>
    </RadixContextMenu.Root>
  );
}

interface PopoverProps {
  label: string;
  trigger: ReactElement;
  children: ReactNode;
  align?: Align;
  open?: boolean;
  onOpenChange?(open: boolean): void;
}

export function Popover({ label, trigger, children, align = 'start', ...state }: PopoverProps) {
  return (
    <RadixPopover.Root {...state}>
      <RadixPopover.Trigger asChild>{trigger}</RadixPopover.Trigger>
      <RadixPopover.Portal>
        <RadixPopover.Content
          className="popover"
          aria-label={label}
          align={align}
          sideOffset={4}
          collisionPadding={8}
        >
          {children}
        </RadixPopover.Content>
      </RadixPopover.Portal>
    </RadixPopover.Root>
  );
}
