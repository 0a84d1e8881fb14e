import type { UseQueryResult } from '@tanstack/react-query';
import { useResource } from '../api/hooks';
import type { Bot, Integration } from '../api/types';
import { useMe } from '../auth/me';

/** Only a bot's owner may read it. For anyone else it stays without data. */
export function useIntegration({ id, ownerUserId }: Bot): UseQueryResult<Integration> {
  return useResource(`/bots/${id}/integration`, { enabled: useMe().user.id === ownerUserId });
}
