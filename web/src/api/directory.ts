/** The lists that many screens share. */
import type { UseQueryResult } from '@tanstack/react-query';
import { KEPT_FRESH_BY_STREAM, useList } from './hooks';
import type { Bot, Conversation, Member, User } from './types';

const BACKGROUND_POLL_MS = 60_000;

export function useUsers(): UseQueryResult<User[]> {
  return useList('/users');
}

export function useUserName(): (id: string | null) => string {
  const users = useList<User>('/users', { staleTime: 30_000 }).data;
  return (id) => users?.find((user) => user.id === id)?.name ?? 'someone';
}

export function useBots(): UseQueryResult<Bot[]> {
  return useList('/bots');
}

export function useConversations(): UseQueryResult<Conversation[]> {
  return useList('/conversations', {
    // A hidden tab has no stream, and its title still counts unread messages.
    refetchInterval: BACKGROUND_POLL_MS,
    refetchIntervalInBackground: true,
    ...KEPT_FRESH_BY_STREAM,
  });
}

export function useMembers(conversationId: string): UseQueryResult<Member[]> {
  return useList(`/conversations/${conversationId}/members`);
}
