import { createContext, use } from 'react';
import { api, ApiError } from '../api/client';
import { ME_KEY, queryClient } from '../api/query-client';
import type { Me } from '../api/types';
import { claimWindow } from '../lib/window-owner';

export const MeContext = createContext<Me | null>(null);

export function useMe(): Me {
  return use(MeContext)!;
}

export function useIsAdmin(): boolean {
  return useMe().user.role === 'admin';
}

export async function fetchMe(): Promise<Me | null> {
  try {
    const me = await api.get<Me>('/me');
    return claimWindow(me.user.id) ? me : null;
  } catch (error) {
    if (error instanceof ApiError && error.status === 401) return null;
    throw error;
  }
}

export function startAs(me: Me): void {
  if (!claimWindow(me.user.id)) return;
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== ME_KEY[0] });
  queryClient.setQueryData(ME_KEY, me);
}

export async function signOut(): Promise<void> {
  await api.post('/auth/sign-out');
  location.assign('/');
}
