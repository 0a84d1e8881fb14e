import { useCallback, useMemo, useSyncExternalStore } from 'react';
import type { Message } from '../api/types';
import { Timeline, type TimelineView } from './timeline';

const openTimelines = new Set<Timeline>();

export function useTimeline(conversationId: string, threadId?: string): [TimelineView, Timeline] {
  const timeline = useMemo(() => new Timeline(conversationId, threadId), [conversationId, threadId]);
  const subscribe = useCallback(
    (onChange: () => void) => {
      openTimelines.add(timeline);
      timeline.watch(onChange);
      timeline.start();
      return () => openTimelines.delete(timeline);
    },
    [timeline],
  );
  return [useSyncExternalStore(subscribe, () => timeline.view), timeline];
}

export function showStreamedMessage(message: Message): void {
  for (const timeline of openTimelines) timeline.receive(message, { isFromStream: true });
}

/** Shows the answer to one's own write without waiting for the stream. */
export function showWrittenMessage(message: Message): void {
  for (const timeline of openTimelines) timeline.receive(message, { isFromStream: false });
}

export function catchUpTimelines(): void {
  for (const timeline of openTimelines) timeline.catchUp();
}
