import { use, type ReactNode } from 'react';
import type { Contact } from '../api/types';
import { rich } from '../i18n/translate';
import { MembersContext } from './members-context';

export function AbsentPeerNote({ peer }: { peer: Contact | null }): ReactNode {
  const members = use(MembersContext);
  if (!peer) return null;
  const wasTakenOut = members.length > 0 && !members.some(({ id }) => id === peer.id);
  if (peer.status === 'active' && !wasTakenOut) return null;
  return (
    <p className="note warning" role="status">
      <span>{describeAbsence(peer)}</span>
    </p>
  );
}

function describeAbsence(peer: Contact): ReactNode {
  const name = <bdi>{peer.name}</bdi>;
  switch (peer.status) {
    case 'active':
      return rich('{name} was taken out of this conversation by its owner, and will not answer.', { name });
    case 'switched_off':
      return rich('{name} is switched off, and is not told of what you write here.', { name });
    case 'deleted':
      return rich('{name} was deleted, and will not answer.', { name });
    case 'deactivated':
      return rich('{name} is deactivated, and cannot read what you write here.', { name });
  }
}
