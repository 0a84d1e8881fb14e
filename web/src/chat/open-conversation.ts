import { useNavigate } from 'react-router';
import { api } from '../api/client';
import { useBots, useUsers } from '../api/directory';
import { refresh } from '../api/query-client';
import type { Conversation, Member } from '../api/types';
import { chatPath } from '../shell/paths';

type Reference = { botId: string } | { userId: string };
type Wanted =
  ({ type: 'dm' } & Reference) | { type: 'channel'; name: string; visibility: Conversation['visibility'] };

export function referenceTo({ id, type }: Member): Reference {
  return type === 'bot' ? { botId: id } : { userId: id };
}

/** Creates a conversation, or finds the existing direct one, and goes there. */
export function useOpenConversation(): (wanted: Wanted) => Promise<void> {
  const navigate = useNavigate();
  return async (wanted) => {
    const { id } = await api.post<Conversation>('/conversations', wanted);
    await refresh('/conversations');
    await navigate(chatPath(id));
  };
}

/** Every bot and active person that one can write to or add to a channel. */
export function useReachable(): Member[] {
  const bots = useBots().data ?? [];
  const users = useUsers().data ?? [];
  return [
    ...bots.map(({ id, name, avatar }): Member => ({ id, name, avatar, type: 'bot' })),
    ...users
      .filter(({ isActive }) => isActive)
      .map(({ id, name }): Member => ({ id, name, avatar: null, type: 'user' })),
  ];
}
