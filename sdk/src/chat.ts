import { type Api, type Content, type NewFile, partsOf } from './api.js';
import { hasStatus } from './errors.js';
import type { RunWork } from './runs/run.js';
import type { Runner } from './runs/runner.js';
import type { Block, Modal } from './wire/blocks.js';
import type { AgentRun, BotFile, HistoryMessage, Task } from './wire/objects.js';
import type { HistoryQuery, NewTask, Outcome } from './wire/routes.js';

export interface Place {
  conversationId: string;
  threadId?: string;
  /** The message that the bot is answering. */
  triggerMessageId?: string;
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

  /** The latest messages here, oldest first. */
  history(query: HistoryQuery = {}): Promise<HistoryMessage[]> {
    return this.api.history(this.place.conversationId, { thread_id: this.place.threadId, ...query });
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

/** Where a slash command was typed. The first reply answers the command. */
export class CommandChat extends Chat {
  constructor(
    api: Api,
    runner: Runner,
    place: Place,
    private triggerId?: string,
  ) {
    super(api, runner, place);
  }

  override async reply(content: Content): Promise<string> {
    const { triggerId, place } = this;
    this.triggerId = undefined;
    try {
      return await this.api.send(place.conversationId, content, { threadId: place.threadId, triggerId });
    } catch (error) {
      // A late answer is still worth saying.
      if (triggerId && hasStatus(error, 410)) return super.reply(content);
      throw error;
    }
  }
}

/** Where a person clicked or submitted. One of `update`, `post`, `whisper` and `openModal` answers them. */
export class ActionChat extends Chat {
  private isAnswered: boolean = false;

  constructor(
    api: Api,
    runner: Runner,
    place: Place,
    private readonly interactionId: string,
  ) {
    super(api, runner, place);
  }

  /** Replaces the message that was clicked. */
  update(content: string | { text?: string; blocks?: Block[] }): Promise<void> {
    const { text, metadata_json } = partsOf(content);
    return this.respond({ update_message: { text, metadata_json } });
  }

  /** Sends a message, into the clicked message's thread if it has one. */
  post(content: string | { text?: string; blocks?: Block[] }): Promise<void> {
    const { text, metadata_json } = partsOf(content);
    return this.respond({ send_message: { text, metadata_json } });
  }

  /** Shows a text to that person alone. */
  whisper(text: string): Promise<void> {
    return this.respond({ ephemeral_text: text });
  }

  openModal(modal: Modal): Promise<void> {
    return this.respond({ open_modal: modal });
  }

  /** Ends the person's wait, unless something has. It follows every handler. */
  async acknowledge(): Promise<void> {
    if (!this.isAnswered) await this.respond({ noop: true });
  }

  private async respond(body: Outcome): Promise<void> {
    if (this.isAnswered) throw new Error('A click takes one answer. Use reply() to say more.');
    try {
      await this.api.call('POST /bot/interactions/{interaction_id}/respond', {
        path: [this.interactionId],
        body,
      });
    } catch (error) {
      // 409: an earlier attempt got through.
      if (!hasStatus(error, 409)) throw error;
    }
    this.isAnswered = true;
  }
}
