import { Ellipsis, type LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { useRef, type ReactNode } from 'react';
import { IconButton } from './button';

export interface MenuEntry {
  label: string;
  icon: LucideIcon;
  isDestructive?: boolean;
  onSelect: () => void;
}

interface MenuProps {
  /** A button, or the label for the usual three dots. */
  trigger: ReactNode;
  entries: (MenuEntry | false)[];
  children?: ReactNode;
}

export function Menu({ trigger, entries, children }: MenuProps): ReactNode {
  const chosen = useRef<MenuEntry>(undefined);
  const shown = entries.filter((entry) => entry !== false);
  if (shown.length === 0) return null;

  // The entry acts once focus is back on the trigger, so a dialog it opens returns focus there in turn.
  function actAfterClosing(): void {
    if (chosen.current) queueMicrotask(chosen.current.onSelect);
    chosen.current = undefined;
  }

  return (
    // The modal kind locks scrolling with a style tag, which the Content-Security-Policy forbids.
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        {typeof trigger === 'string' ? <IconButton icon={Ellipsis} label={trigger} /> : trigger}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="popover menu"
          align="end"
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={actAfterClosing}
        >
          {children}
          {shown.map((entry) => (
            <DropdownMenu.Item
              key={entry.label}
              className={entry.isDestructive ? 'menu-item destructive' : 'menu-item'}
              onSelect={() => (chosen.current = entry)}
            >
              <entry.icon />
              {entry.label}
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
