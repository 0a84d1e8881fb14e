import { queryClient, refreshSoon } from '../api/query-client';
import type { StreamEvent } from '../api/types';
import { showStreamedMessage } from './open-timelines';

export function applyEvent(change: StreamEvent): void {
  switch (change.event) {
    case 'message.new':
    case 'message.deleted':
      showStreamedMessage(change.message);
      return refreshSoon('/conversations');
    case 'message.edited':
      showStreamedMessage(change.message);
      if (change.message.card?.type === 'agent_run') refreshSoon(`/agent-runs/${change.message.card.id}`);
      return;
    case 'task.updated':
      return refreshSoon('/tasks');
    case 'approval.updated':
      refreshSoon(`/approvals/${change.approval.id}`);
      return refreshSoon('/approvals');
    case 'interaction.answered':
      return void queryClient.setQueryData([`/interactions/${change.interaction.id}`], change.interaction);
    case 'notification.new':
      return refreshSoon('/notifications');
    case 'conversation.updated':
      refreshSoon(`/conversations/${change.conversation.id}/members`);
      return refreshSoon('/conversations');
  }
}
