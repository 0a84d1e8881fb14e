import type { ReactNode } from 'react';
import type { BotProfile } from '../api/types';
import { t } from '../i18n/translate';
import { BotAvatar } from '../ui/avatar';
import { Badge } from '../ui/badge';
import { Identity } from '../ui/layout';
import { BOT_TIER_NAMES } from './tier-names';

interface BotTileProps {
  profile: BotProfile;
  /** The link or button with the name; it stretches over the whole tile. */
  opener: ReactNode;
  children?: ReactNode;
}

export function BotTile({ profile, opener, children }: BotTileProps): ReactNode {
  return (
    <li className="tile">
      <Identity
        picture={<BotAvatar look={profile.avatar} size={40} />}
        name={opener}
        detail={profile.title}
      />
      <p className="tile-text">{profile.description || t('No standing rules yet.')}</p>
      <div className="row">
        <Badge>{BOT_TIER_NAMES[profile.tier]}</Badge>
        {children}
      </div>
    </li>
  );
}
