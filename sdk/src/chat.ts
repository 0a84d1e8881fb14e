import { type Api, type Content, type NewFile, partsOf, type Wording } from './api.js';
import { hasStatus } from './errors.js';
import type { RunWork } from './runs/run.js';
import type { Runner } from './runs/runner.js';
import type { BotEvent } from './wire/events.js';
import type {
  AgentRun,
  BotFile,
  HistoryMessage,
  HistoryQuery,
  Member,
  Modal,
  NewTask,
  Outcome,
  Task,
} from './wire/objects.js';

export interface Place {
  conversationId: string;
  threadId?: string;
  /** The message that the bot is answering. */
  triggerMessageId?: string;
}

export function placeOf({ type, data }: BotEvent): Place {
  return {
    conversationId: data.conversation_id,
    threadId: ('thread_id' in data && data.thread_id) || undefined,
    triggerMessageId: type === 'MESSAGE_CREATED' ? data.message_id : undefined,
  };
}

export interface RunOptions {
  /** The task that the run's end completes or blocks. */
  task?: Pick<Task, 'widget_id'>;
}

/** The conversation, or the thread, that an event came from. */
export class Chat {
  constructor(
    readonly api: Api,
    private readonly runner: Runner,
    readonly place: Place,
  ) {}

  /** Gives the message's id. */
  reply(content: Content): Promise<string> {
    return this.api.send(this.place.conversationId, content, { threadId: this.place.threadId });
  }

  /** The thread under the message that is being answered, for `reply`, `run` and the rest. */
  inThread(): Chat {
    const { threadId, triggerMessageId } = this.place;
    return new Chat(this.api, this.runner, { ...this.place, threadId: threadId ?? triggerMessageId });
  }

  /** The latest messages here, oldest first. */
  history(query: HistoryQuery = {}): Promise<HistoryMessage[]> {
    return this.api.history(this.place.conversationId, { thread_id: this.place.threadId, ...query });
  }

  members(): Promise<Member[]> {
    return this.api.members(this.place.conversationId);
  }

  upload(file: NewFile): Promise<BotFile> {
    return this.api.upload(this.place.conversationId, file);
  }

  createTask(task: NewTask): Promise<Task> {
    return this.api.createTask(this.place.conversationId, { ...task, thread_id: this.place.threadId });
  }

  /** Shows `work` as an agent run, and gives the run as it ended: completed, failed, cancelled or expired. */
  run(work: RunWork, { task }: RunOptions = {}): Promise<AgentRun> {
    return this.runner.perform(this.api, this.place, work, task?.widget_id);
  }
}

/** Where a person is waiting for the one answer to their click or command. */
abstract class WaitingChat extends Chat {
  protected isAnswered: boolean = false;

  constructor(
    api: Api,
    runner: Runner,
    place: Place,
    protected readonly interactionId: string,
  ) {
    super(api, runner, place);
  }

  /** Answers with a text that this person alone sees. */
  whisper(text: string): Promise<void> {
    return this.respond({ ephemeral_text: text });
  }

  openModal(modal: Modal): Promise<void> {
    return this.respond({ open_modal: modal });
  }

  protected async respond(body: Outcome): Promise<void> {
    if (this.isAnswered) throw new Error('A click or a command takes one answer. Use reply() to say more.');
    const input = { path: [this.interactionId], body };
    try {
      await this.api.call('POST /bot/interactions/{interaction_id}/respond', input);
    } catch (error) {
      // 409: an earlier attempt got through.
      if (!hasStatus(error, 409)) throw error;
    }
    this.isAnswered = true;
  }
}

/** Where a slash command was typed. The first `reply`, `whisper` or `openModal` answers it. */
export class CommandChat extends WaitingChat {
  override async reply(content: Content): Promise<string> {
    if (this.isAnswered) return super.reply(content);
    this.isAnswered = true;
    const { conversationId, threadId } = this.place;
    try {
      return await this.api.send(conversationId, content, { threadId, triggerId: this.interactionId });
    } catch (error) {
      // The trigger is used or old, but the reply is still worth saying.
      if (hasStatus(error, 409, 410)) return super.reply(content);
      throw error;
    }
  }
}

/** Where a person clicked or submitted. One of `update`, `post`, `whisper` and `openModal` answers them. */
export class ActionChat extends WaitingChat {
  /** Replaces the message that was clicked. */
  update(content: Wording): Promise<void> {
    const { text, metadata_json } = partsOf(content);
    return this.respond({ update_message: { text, metadata_json } });
  }

  /** Sends a message, into the clicked message's thread if it has one. */
  post(content: Wording): Promise<void> {
    const { text, metadata_json } = partsOf(content);
    return this.respond({ send_message: { text, metadata_json } });
  }

  /** Ends the person's wait, unless an answer or time has. It follows every handler. */
  async acknowledge(): Promise<void> {
    try {
      if (!this.isAnswered) await this.respond({ noop: true });
    } catch (error) {
      if (!hasStatus(error, 410)) throw error;
    }
  }
}
