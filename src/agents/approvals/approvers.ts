import { Bot } from '../../bots/registry/bot.entity.js';
import { LocalExecution, underCeiling } from '../../bots/settings/bot-policy.entity.js';
import { Machine } from '../../bots/settings/machine.entity.js';
import { policyOf } from '../../bots/settings/policy.js';
import { peopleIn } from '../../chat/conversations/conversation-access.js';
import { Conversation } from '../../chat/conversations/conversation.entity.js';
import { Message } from '../../chat/messages/message.entity.js';
import { activePeople } from '../../people/identity/users/user-lookup.js';
import { PersonActor } from '../../platform/actor.js';
import { distinct } from '../../platform/collections.js';
import { Queryable } from '../../platform/database/statement.js';
import { Tx } from '../../platform/database/transaction.js';
import { invalid } from '../../platform/errors.js';
import { AgentRun } from '../runs/agent-run.entity.js';
import { Approval, ApprovalStatus } from './approval.entity.js';

export interface Resolution {
  status: Exclude<ApprovalStatus, 'pending'>;
  /** Left out when time or a setting decides. */
  decidedBy?: PersonActor;
  comment?: string | null;
}

export type Approvers = Pick<Approval, 'approverIds' | 'isAppointed'>;

/** Asks the bot's owner, or people whom the owner has appointed, wherever they are. */
export async function appointed(tx: Tx, bot: Bot, ids: string[] = []): Promise<Approvers> {
  await lockApprovers(tx, ids);
  const active = await activePeople(tx, bot.organisationId, ids);
  return { approverIds: active.length > 0 ? active : [bot.ownerUserId], isAppointed: true };
}

/**
 * Makes asking a person and deactivating them take turns: either the question sees that they are inactive, or the
 * deactivation sees the question and expires it. Locking their own row here would break the lock order.
 */
export async function lockApprovers(tx: Tx, userIds: string[]): Promise<void> {
  for (const userId of userIds.toSorted()) await tx.lockName(`approver ${userId}`);
}

/** The approvers who are still active and, unless appointed, in the conversation. */
export async function whoCanDecide(tx: Tx, approval: Approval): Promise<string[]> {
  const { approverIds, isAppointed, conversationId, organisationId } = approval;
  const present = isAppointed ? approverIds : await peopleIn(tx, conversationId);
  return activePeople(
    tx,
    organisationId,
    approverIds.filter((id) => present.includes(id)),
  );
}

/**
 * Asks the people whom the bot named. If it named nobody, it asks the first of these who is there: the person who
 * triggered the run, the person in the DM, the bot's owner.
 */
export async function chooseApprovers(
  tx: Tx,
  bot: Bot,
  conversation: Conversation,
  run: AgentRun | undefined,
  namedIds: string[] = [],
): Promise<Approvers> {
  const members = new Set(await peopleIn(tx, conversation.id));
  const eligible = async (ids: (string | null | undefined)[]): Promise<string[]> => {
    const present = distinct(ids).filter((id) => members.has(id));
    await lockApprovers(tx, present);
    return activePeople(tx, bot.organisationId, present);
  };

  if (namedIds.length > 0) {
    const approverIds = await eligible(namedIds);
    if (approverIds.length < distinct(namedIds).length)
      throw invalid('approver_ids', 'must be active people in this conversation');
    return { approverIds, isAppointed: false };
  }
  const trigger = run?.triggerMessageId
    ? await tx.manager.findOneBy(Message, { id: run.triggerMessageId })
    : null;
  const [first] = await eligible([trigger?.authorId, run?.routineUserId, ...(conversation.pair ?? [])]);
  return first ? { approverIds: [first], isAppointed: false } : appointed(tx, bot);
}

const VERDICTS: Record<LocalExecution, Resolution | undefined> = {
  always_allow: { status: 'approved', comment: 'This machine always allows it.' },
  ask_every_time: undefined,
  never_allow: { status: 'denied', comment: "This machine, or the organisation's ceiling, never allows it." },
};

/** The verdict that a machine's effective setting gives by itself, or nothing when a person must be asked. */
export async function verdictOf(
  db: Queryable,
  organisationId: string,
  machine: Machine,
  alwaysAsks: boolean = false,
): Promise<Resolution | undefined> {
  const { localExecutionCeiling } = await policyOf(db, organisationId);
  const setting = underCeiling(machine.localExecution, localExecutionCeiling);
  return VERDICTS[alwaysAsks ? underCeiling(setting, 'ask_every_time') : setting];
}
