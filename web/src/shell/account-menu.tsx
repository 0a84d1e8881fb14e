import { BookOpen, Check, ChevronsUpDown, KeyRound, LogOut, Monitor, Moon, Sun } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { ChangePasswordDialog } from '../auth/change-password-dialog';
import { signOut, useMe } from '../auth/me';
import { humanise } from '../lib/format';
import { useAction } from '../lib/use-action';
import { PersonAvatar } from '../ui/avatar';
import { Identity } from '../ui/layout';
import { Menu } from '../ui/menu';
import { applyTheme, savedTheme, THEMES, type Theme } from './theme';

const THEME_ICONS = { system: <Monitor />, light: <Sun />, dark: <Moon /> };

export function AccountMenu(): ReactNode {
  const { user } = useMe();
  const [isChangingPassword, setIsChangingPassword] = useState(false);
  const leave = useAction(signOut);
  return (
    <>
      <Menu
        trigger={
          <button className="account">
            <span className="visually-hidden">Account:</span>
            <Identity
              picture={<PersonAvatar name={user.name} size={30} />}
              name={user.name}
              detail={user.email}
            />
            <ChevronsUpDown />
          </button>
        }
        entries={[
          {
            label: 'API reference',
            icon: BookOpen,
            onSelect: () => window.open('/docs', '_blank', 'noopener'),
          },
          { label: 'Change password', icon: KeyRound, onSelect: () => setIsChangingPassword(true) },
          { label: 'Sign out', icon: LogOut, onSelect: () => leave.mutate() },
        ]}
      >
        <ThemeChoices />
        <DropdownMenu.Separator className="menu-separator" />
      </Menu>
      {isChangingPassword && <ChangePasswordDialog onClose={() => setIsChangingPassword(false)} />}
    </>
  );
}

/** A component of its own, so the saved theme is read each time the menu opens. */
function ThemeChoices(): ReactNode {
  return (
    <DropdownMenu.RadioGroup
      aria-label="Theme"
      value={savedTheme()}
      onValueChange={(theme) => applyTheme(theme as Theme)}
    >
      {THEMES.map((theme) => (
        <DropdownMenu.RadioItem key={theme} className="menu-item" value={theme}>
          {THEME_ICONS[theme]}
          <span className="grow">{humanise(theme)} theme</span>
          <DropdownMenu.ItemIndicator asChild>
            <Check />
          </DropdownMenu.ItemIndicator>
        </DropdownMenu.RadioItem>
      ))}
    </DropdownMenu.RadioGroup>
  );
}
