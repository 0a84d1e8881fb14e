import { createContext, use } from 'react';
import { api, ApiError } from '../api/client';
import { ME_KEY, queryClient } from '../api/query-client';
import type { Me } from '../api/types';

export const MeContext = createContext<Me | null>(null);

export function useMe(): Me {
  return use(MeContext)!;
}

export function useIsAdmin(): boolean {
  return useMe().user.role === 'admin';
}

export async function fetchMe(): Promise<Me | null> {
  try {
    return await api.get<Me>('/me');
  } catch (error) {
    if (error instanceof ApiError && error.status === 401) return null;
    throw error;
  }
}

/** Nothing read for the last person may be shown to the next. */
export function startAs(me: Me): void {
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== ME_KEY[0] });
  queryClient.setQueryData(ME_KEY, me);
}

export async function signOut(): Promise<void> {
  await api.post('/auth/sign-out');
  location.assign('/');
}
