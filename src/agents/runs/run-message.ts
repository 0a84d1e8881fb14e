import { wireTime } from '../tasks/wire.js';
import { AgentRun } from './agent-run.entity.js';
import { isTerminal } from './run-status.js';

/** What a run's message shows. */
export function contentOf(run: Omit<AgentRun, 'messageId'>): { text: string; metadataJson: string } {
  const state = {
    run_id: run.id,
    status: run.status,
    status_text: run.statusText,
    sequence: run.sequence,
    is_terminal: isTerminal(run.status),
    trigger_message_id: run.triggerMessageId ?? '',
    widget_id: run.taskId ?? '',
    updated_at: wireTime(run.updatedAt),
    completed_at: run.completedAt && wireTime(run.completedAt),
    error_code: run.errorCode,
  };
  return {
    text: run.publicText || run.statusText,
    metadataJson: JSON.stringify({ version: 1, kind: 'agent_run', agent_run: state }),
  };
}
