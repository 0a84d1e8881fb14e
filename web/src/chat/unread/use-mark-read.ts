import { useEffect, useSyncExternalStore } from 'react';
import { api } from '../../api/client';
import { queryClient } from '../../api/query-client';
import type { Conversation } from '../../api/types';

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}

export function useMarkRead({ id, lastMsgIndex, unreadCount }: Conversation, isReading: boolean): void {
  const isHidden = useSyncExternalStore(onVisibilityChange, () => document.hidden);
  const shouldMark = isReading && !isHidden && unreadCount > 0;

  useEffect(() => {
    if (!shouldMark) return;
    api.put<Conversation>(`/conversations/${id}/read`, { msgIndex: lastMsgIndex }).then(
      (read) =>
        queryClient.setQueryData<Conversation[]>(['/conversations'], (all) =>
          all?.map((held) => (held.id === id && held.lastMsgIndex <= read.lastMsgIndex ? read : held)),
        ),
      // The count stays up, and the next message or visit tries again.
      () => {},
    );
  }, [shouldMark, id, lastMsgIndex]);
}
