import { ArrowDown } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import type { Conversation } from '../api/types';
import { useMe } from '../auth/me';
import { useTimeline } from '../live/open-timelines';
import { Button } from '../ui/button';
import { ErrorNote, Loading } from '../ui/states';
import { Composer } from './composer';
import { ConversationIntro } from './conversation-intro';
import { conversationName } from './conversation-label';
import { MessageList } from './message-list';
import { isEditableBy } from './message-rules';
import { useMarkRead } from './use-mark-read';

const NEAR_BOTTOM_PX = 80;
/** A reader at the newest message sheds older ones past this, so a tab left on a busy channel stays light. */
const MOST_MESSAGES_KEPT = 500;

/** The messages of a conversation, or of one of its threads, above the box to write in. */
export function ChatPane({
  conversation,
  threadId,
}: {
  conversation: Conversation;
  threadId?: string;
}): ReactNode {
  const { user } = useMe();
  const [{ messages, hasOlder, error }, timeline] = useTimeline(conversation.id, threadId);
  const scroller = useRef<HTMLDivElement>(null);
  const [isAtBottom, setIsAtBottom] = useState(true);
  const [editingId, setEditingId] = useState<string | null>(null);
  const [readBefore] = useState(
    conversation.unreadCount > 0 && !threadId ? conversation.lastReadMsgIndex : null,
  );

  useMarkRead(conversation, !threadId && isAtBottom && messages !== undefined);

  const shouldShed = isAtBottom && (messages?.length ?? 0) > MOST_MESSAGES_KEPT;
  useEffect(() => {
    if (shouldShed) timeline.loadNewest();
  }, [shouldShed, timeline]);

  // The scroller is laid out in reverse: position 0 is its end, where the browser keeps it as messages come.
  const scrollToBottom = (): void => void scroller.current?.scrollTo({ top: 0 });

  return (
    <div className="chat-pane">
      <div
        ref={scroller}
        className="chat-scroll"
        role="log"
        aria-label={threadId ? 'Replies' : 'Messages'}
        aria-live={isAtBottom ? 'polite' : 'off'}
        tabIndex={0}
        data-at-bottom={isAtBottom || undefined}
        onScroll={({ currentTarget }) => setIsAtBottom(-currentTarget.scrollTop < NEAR_BOTTOM_PX)}
      >
        {messages ? (
          <div className="chat-content">
            {hasOlder && <OlderMessages key={messages[0]?.id} onNear={() => timeline.loadOlder()} />}
            {!hasOlder && !threadId && <ConversationIntro conversation={conversation} />}
            <MessageList
              conversationId={conversation.id}
              messages={messages}
              threadId={threadId}
              readBefore={readBefore}
              editingId={editingId}
              onEdit={setEditingId}
            />
          </div>
        ) : (
          !error && <Loading />
        )}
      </div>
      <div className="chat-foot">
        {!isAtBottom && (
          <div className="jump">
            <Button isSmall icon={ArrowDown} onClick={scrollToBottom}>
              Jump to latest
            </Button>
          </div>
        )}
        {error && <ErrorNote error={error} onRetry={() => timeline.catchUp()} />}
        <Composer
          conversationId={conversation.id}
          threadId={threadId}
          label={threadId ? 'Reply' : `Message ${conversationName(conversation)}`}
          isPaused={editingId !== null}
          onSend={scrollToBottom}
          onEditLast={() =>
            setEditingId(messages?.findLast((message) => isEditableBy(message, user))?.id ?? null)
          }
        />
      </div>
    </div>
  );
}

/** Asks for the next page a screen or so before the reader gets here. */
function OlderMessages({ onNear }: { onNear: () => void }): ReactNode {
  const marker = useRef<HTMLDivElement>(null);
  const notify = useEffectEvent(onNear);
  useEffect(() => {
    const element = marker.current!;
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && notify(),
      {
        root: element.closest('.chat-scroll'),
        rootMargin: '600px 0px',
      },
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={marker} className="older">
      <Loading />
    </div>
  );
}
