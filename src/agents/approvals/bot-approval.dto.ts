import { MOST_TEXT } from '../../chat/messages/message.entity.js';
import { Ok } from '../../platform/http/dialect.js';
import { Field, ResponseField } from '../../platform/input/field.js';
import {
  boolean,
  integer,
  list,
  name,
  object,
  oneOf,
  text,
  timestamp,
  uuid,
} from '../../platform/input/rules.js';
import { Approval, APPROVAL_STATUSES, type ApprovalStatus } from './approval.entity.js';
import { Question } from './approvals.service.js';

export class AskApproval {
  @Field(uuid()) conversation_id!: string;
  @Field(name(200), { example: 'Delete 14 stale branches' }) title!: string;
  @Field(text({ max: MOST_TEXT }), { default: '' }) description!: string;
  @Field(uuid(), { optional: true, description: 'The end of this run expires the approval.' })
  agent_run_id?: string;
  @Field(list(uuid(), 50), {
    optional: true,
    description:
      "People in the conversation. By default: who triggered the run, else the person in the DM, else the bot's owner.",
  })
  approver_ids?: string[];
  @Field(uuid(), {
    optional: true,
    description:
      "A machine of the bot's owner. Its effective setting rules, and only the owner is ever asked.",
  })
  machine_id?: string;
  @Field(boolean(), {
    optional: true,
    description: 'With `machine_id`: asks the owner even where the machine always allows it.',
  })
  always_ask?: boolean;
  @Field(integer(1, 7 * 86_400), { default: 3600 }) expires_in_seconds!: number;
}

class BotApproval {
  @ResponseField(uuid()) id!: string;
  @ResponseField(uuid()) conversation_id!: string;
  @ResponseField(text()) message_id!: string;
  @ResponseField(text()) agent_run_id!: string;
  @ResponseField(text()) machine_id!: string;
  @ResponseField(text()) title!: string;
  @ResponseField(text()) description!: string;
  @ResponseField(list(uuid())) approver_ids!: string[];
  @ResponseField(oneOf(APPROVAL_STATUSES)) status!: ApprovalStatus;
  @ResponseField(text(), { description: 'Empty unless a person decided.' }) decided_by!: string;
  @ResponseField(text()) comment!: string;
  @ResponseField(timestamp()) expires_at!: Date;
  @ResponseField(timestamp()) created_at!: Date;
  @ResponseField(timestamp(), { nullable: true }) decided_at!: Date | null;
}

export class ApprovalAnswer extends Ok {
  @ResponseField(object(BotApproval)) approval!: BotApproval;
}

export function approvalAnswer(approval: Approval): ApprovalAnswer {
  return {
    ok: true,
    approval: {
      id: approval.id,
      conversation_id: approval.conversationId,
      message_id: approval.messageId ?? '',
      agent_run_id: approval.agentRunId ?? '',
      machine_id: approval.machineId ?? '',
      title: approval.title,
      description: approval.description,
      approver_ids: approval.approverIds,
      status: approval.status,
      decided_by: approval.decidedByUserId ?? '',
      comment: approval.comment ?? '',
      expires_at: approval.expiresAt,
      created_at: approval.createdAt,
      decided_at: approval.decidedAt,
    },
  };
}

export function questionOf(input: AskApproval): Question {
  return {
    conversationId: input.conversation_id,
    title: input.title,
    description: input.description,
    expiresInSeconds: input.expires_in_seconds,
    runId: input.agent_run_id,
    approverIds: input.approver_ids,
    machineId: input.machine_id,
    alwaysAsks: input.always_ask,
  };
}
