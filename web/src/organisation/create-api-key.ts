import { api, collect } from '../api/client';
import type { ApiKey } from '../api/types';
import { withFirstNote } from '../api/unanswered';
import { daysFromNow } from '../lib/format';

interface KeyWish extends Pick<ApiKey, 'name' | 'scope' | 'userId'> {
  days: number | null;
}

/**
 * Returns the secret. The server keeps no secret to show again, so the key of a lost answer is of no use
 * to anybody: a second try revokes it before it makes another.
 */
export async function createApiKey({ days, ...wish }: KeyWish): Promise<string> {
  const alike = (await collect<ApiKey>('/api-keys'))
    .filter(({ name, scope, userId }) => name === wish.name && scope === wish.scope && userId === wish.userId)
    .map(({ id }) => id);
  return withFirstNote(['API key', wish], alike, async (atFirstTry) => {
    for (const id of alike) if (!atFirstTry.includes(id)) await api.delete(`/api-keys/${id}`);
    const expiresAt = days === null ? null : daysFromNow(days);
    return (await api.post<{ key: string }>('/api-keys', { ...wish, expiresAt })).key;
  });
}
