import { Injectable } from '@nestjs/common';
import { Tx } from '../platform/database/transaction.js';

interface MembershipChange {
  conversationId: string;
  member: { id: string; type: 'user' | 'bot'; name: string };
  /** The person or bot who made the change. */
  actorId: string;
}

/** Every point at which an earlier module sets off work in a later one, with the locks held at that point. */
export interface HookFacts {
  organisationCreated: { organisationId: string; administratorId: string };
  personCreated: { organisationId: string; userId: string; actorUserId: string };
  /** The person is locked. */
  personDeactivated: { organisationId: string; userId: string; actorUserId: string };
  apiKeyMadeForOther: { userId: string; makerName: string; key: { id: string; name: string } };
  botCreated: { botId: string };
  /** The bot is locked. */
  botStopped: { botId: string; reason: 'deleted' | 'disabled'; actorUserId: string };
  /** The bot is locked, and has its new owner. */
  botHandedOver: { botId: string };
  /** The bot is locked. It went back to poll mode, or to a new owner. */
  webhookEnded: { botId: string };
  /** Runs just before the commit, with the event counters locked, so a handler locks nothing more. */
  webhookEventsLogged: { entries: { botId: string; seq: number; eventId: string }[] };
  /** The conversation is locked, and the member already added. */
  memberJoined: MembershipChange;
  /** The conversation is locked, and the member already removed. */
  memberLeft: MembershipChange;
  /** The conversation is locked. */
  conversationRenamed: {
    conversationId: string;
    actor: { id: string; name: string };
    from: string;
    to: string;
  };
  /** The conversation is locked. Whatever holds a copy of the message's content erases it. */
  messageDeleted: { conversationId: string; messageId: string; card: { type: string; id: string } | null };
  /** The conversation is locked, and the new task stored. A handler refuses a run that the task cannot have. */
  taskNamedRun: { taskId: string; runId: string; botId: string; conversationId: string };
  /** The conversation is locked. The run has ended, for whatever reason, and its message and task show it. */
  runEnded: { runId: string; conversationId: string };
}

type Handler<Name extends keyof HookFacts> = (tx: Tx, facts: HookFacts[Name]) => Promise<unknown>;

/** Handlers run in the caller's transaction, in the order of their modules. */
@Injectable()
export class Hooks {
  private readonly handlers: { [Name in keyof HookFacts]?: Handler<Name>[] } = {};

  on<Name extends keyof HookFacts>(name: Name, handler: Handler<Name>): void {
    const handlers: Handler<Name>[] = (this.handlers[name] ??= []);
    handlers.push(handler);
  }

  async run<Name extends keyof HookFacts>(tx: Tx, name: Name, facts: HookFacts[Name]): Promise<void> {
    for (const handler of this.handlers[name] ?? []) await handler(tx, facts);
  }
}
