import { CheckCheck, CircleCheck, Inbox, KeyRound, ListChecks, ShieldQuestion, Wallet } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api } from '../api/client';
import { useConversations } from '../api/directory';
import type { Notice } from '../api/types';
import { conversationName } from '../chat/conversation-label';
import { formatMoment } from '../lib/format';
import { useAction } from '../lib/use-action';
import { Page } from '../shell/page';
import { botPath, chatPath } from '../shell/paths';
import { Button } from '../ui/button';
import { Section } from '../ui/layout';
import { EmptyState, Loaded } from '../ui/states';
import { ShowMore } from '../ui/table';
import { ApprovalCard } from './approval-card';
import { useNotices, useWaitingWork } from './inbox-queries';
import { TaskCard } from './task-card';

const NOTICE_ICONS: Record<Notice['type'], ReactNode> = {
  run_finished: <CircleCheck />,
  task_review: <ListChecks />,
  approval_pending: <ShieldQuestion />,
  spend_cap_near: <Wallet />,
  spend_cap_reached: <Wallet />,
  api_key_created: <KeyRound />,
};

export function InboxPage(): ReactNode {
  const { approvals, tasks, count } = useWaitingWork();
  return (
    <Page title="Inbox">
      {approvals.data && tasks.data && count === 0 ? (
        <EmptyState icon={Inbox} title="Nothing is waiting for you">
          When a bot finishes a task or asks before it acts, you decide here.
        </EmptyState>
      ) : (
        <Section title="Waiting for you" description="Bots are held up until these are decided.">
          <div className="inbox-cards">
            <Loaded query={approvals}>
              {(all) =>
                all.map((approval) => (
                  <ApprovalCard
                    key={approval.id}
                    approval={approval}
                    place={<Place conversationId={approval.conversationId} />}
                  />
                ))
              }
            </Loaded>
            <ShowMore log={approvals} />
            <Loaded query={tasks}>
              {(all) =>
                all.map((task) => (
                  <TaskCard
                    key={task.id}
                    task={task}
                    place={<Place conversationId={task.conversationId} threadId={task.threadId} />}
                  />
                ))
              }
            </Loaded>
            <ShowMore log={tasks} />
          </div>
        </Section>
      )}
      <Activity />
    </Page>
  );
}

function Place({ conversationId, threadId }: { conversationId: string; threadId?: string }): ReactNode {
  const conversation = useConversations().data?.find(({ id }) => id === conversationId);
  if (!conversation?.isMember) return null;
  return (
    <Link className="place truncate" to={chatPath(conversationId, threadId)}>
      {conversation.type === 'dm' ? 'Open the chat' : `Open in ${conversationName(conversation)}`}
    </Link>
  );
}

function destinationOf({ type, botId, conversationId }: Notice): string {
  if (type === 'api_key_created') return '/organisation/api-keys';
  if (botId && (type === 'spend_cap_reached' || !conversationId)) return botPath(botId, 'runs');
  return conversationId ? chatPath(conversationId) : '/inbox';
}

function Activity(): ReactNode {
  const notices = useNotices();
  const markRead = useAction((ids: string[] | undefined) => api.put('/notifications/read', { ids }), {
    refreshes: ['/notifications'],
  });
  if (!notices.data?.length) return null;

  return (
    <Section
      title="Activity"
      action={
        notices.data.some(({ readAt }) => !readAt) && (
          <Button isSmall icon={CheckCheck} onClick={() => markRead.mutate(undefined)}>
            Mark all as read
          </Button>
        )
      }
    >
      <ul className="notices">
        {notices.data.map((notice) => (
          <li key={notice.id}>
            <Link
              to={destinationOf(notice)}
              data-unread={!notice.readAt || undefined}
              onClick={() => markRead.mutate([notice.id])}
            >
              {NOTICE_ICONS[notice.type]}
              <span className="grow">{notice.text}</span>
              {!notice.readAt && <span className="dot" role="img" aria-label="unread" />}
              <time className="hint" dateTime={notice.createdAt}>
                {formatMoment(notice.createdAt)}
              </time>
            </Link>
          </li>
        ))}
      </ul>
      <ShowMore log={notices} />
    </Section>
  );
}
