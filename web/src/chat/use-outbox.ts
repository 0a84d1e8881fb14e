import { useMutation, useMutationState } from '@tanstack/react-query';
import { v7 as uuid } from 'uuid';
import { api, ApiError } from '../api/client';
import { queryClient } from '../api/query-client';
import type { Message } from '../api/types';
import { showWrittenMessage } from '../live/open-timelines';

const RETRIES = 3;

interface Draft {
  text: string;
  fileIds: string[];
}

interface Letter extends Draft {
  /** Kept across retries, so a send whose answer was lost does not post twice. */
  idempotencyKey: string;
}

export interface Unsent {
  key: string;
  text: string;
  /** Null while it is still being tried. */
  error: Error | null;
  retry: () => void;
  discard: () => void;
}

/** Sends in the order written. What fails waits here, even while another conversation is open. */
export function useOutbox(
  conversationId: string,
  threadId?: string,
): { send: (draft: Draft) => void; unsent: Unsent[] } {
  const mutationKey = ['outbox', conversationId, threadId ?? null];
  const { mutate } = useMutation({
    mutationKey,
    scope: { id: conversationId },
    gcTime: Infinity,
    retry: (failures, error) => failures < RETRIES && error instanceof ApiError && error.isTransient,
    mutationFn: ({ idempotencyKey, text, fileIds }: Letter) =>
      api.post<Message>(
        `/conversations/${conversationId}/messages`,
        { text, fileIds, parentMessageId: threadId },
        idempotencyKey,
      ),
    onSuccess: showWrittenMessage,
  });

  const troubled = useMutationState({
    filters: { mutationKey, predicate: ({ state }) => state.status !== 'success' && state.failureCount > 0 },
    select: (mutation) => ({ mutation, error: mutation.state.error }),
  });

  return {
    send(draft) {
      const cache = queryClient.getMutationCache();
      for (const sent of cache.findAll({ mutationKey, status: 'success' })) cache.remove(sent);
      mutate({ ...draft, idempotencyKey: uuid() });
    },
    unsent: troubled.map(({ mutation, error }) => {
      const letter = mutation.state.variables as Letter;
      const discard = (): void => queryClient.getMutationCache().remove(mutation);
      return {
        key: letter.idempotencyKey,
        text: letter.text,
        error,
        discard,
        retry() {
          discard();
          mutate(letter);
        },
      };
    }),
  };
}
