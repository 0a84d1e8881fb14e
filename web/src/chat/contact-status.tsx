import { use, type ReactNode } from 'react';
import type { Contact } from '../api/types';
import { humanise } from '../lib/format';
import { Badge } from '../ui/badge';
import { MembersContext } from './members-context';

const TAKEN_OUT = 'was taken out of this conversation by its owner, and will not answer.';
const CONSEQUENCES = {
  switched_off: 'is switched off, and is not told of what you write here.',
  deleted: 'was deleted, and will not answer.',
  deactivated: 'is deactivated, and cannot read what you write here.',
};

export function ContactStatus({ status = 'active' }: { status?: Contact['status'] }): ReactNode {
  return status !== 'active' && <Badge>{humanise(status)}</Badge>;
}

export function AbsentPeerNote({ peer }: { peer: Contact | null }): ReactNode {
  const members = use(MembersContext);
  if (!peer) return null;
  const wasTakenOut = members.length > 0 && !members.some(({ id }) => id === peer.id);
  if (peer.status === 'active' && !wasTakenOut) return null;
  return (
    <p className="note warning" role="status">
      <span>
        <bdi>{peer.name}</bdi> {peer.status === 'active' ? TAKEN_OUT : CONSEQUENCES[peer.status]}
      </span>
    </p>
  );
}
