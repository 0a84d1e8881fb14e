import { useEffect, useState, type RefObject } from 'react';
import type { Conversation, Message } from '../../api/types';
import { useMe } from '../../auth/me';
import type { Timeline, TimelineView } from '../../live/timeline';

interface FirstUnread {
  /** The message that the "New" line stands above. */
  message?: Message;
  /** Set while that line lies further back than what is loaded. */
  jumpTo?: () => void;
  isJumping: boolean;
}

/** Where the reader had got to when the conversation was opened. Messages that come later get no line. */
export function useFirstUnread(
  conversation: Conversation | undefined,
  [{ messages = [], hasOlder }, timeline]: [TimelineView, Timeline],
  scroller: RefObject<HTMLElement | null>,
): FirstUnread {
  const { user } = useMe();
  const [opened] = useState(conversation?.unreadCount ? conversation : undefined);
  const [isWanted, setIsWanted] = useState(false);
  const { lastReadMsgIndex = Infinity, lastMsgIndex = 0 } = opened ?? {};
  const oldestIndex = messages[0]?.msgIndex ?? 0;
  const isFurtherBack = hasOlder && oldestIndex > lastReadMsgIndex + 1 && oldestIndex <= lastMsgIndex;

  useEffect(() => {
    if (!isWanted || isFurtherBack) return;
    scroller.current?.querySelector('.divider.unread')?.scrollIntoView({ block: 'center' });
    // The scroll is reported with the next frame, and until then the reader seems to be at the end.
    const frame = requestAnimationFrame(() => setIsWanted(false));
    return () => cancelAnimationFrame(frame);
  }, [isWanted, isFurtherBack, scroller]);

  function jumpTo(): void {
    setIsWanted(true);
    timeline.loadBackTo(lastReadMsgIndex + 1);
  }

  if (isFurtherBack) return { jumpTo, isJumping: isWanted };
  const isNew = ({ msgIndex, author, system, isDeleted }: Message): boolean =>
    msgIndex > lastReadMsgIndex && msgIndex <= lastMsgIndex && author.id !== user.id && !system && !isDeleted;
  return { message: messages.find(isNew), isJumping: isWanted };
}
