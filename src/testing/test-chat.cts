import { findControl } from './controls.cjs';
import { PeopleClient } from './people-client.cjs';
import { Answer, Approval, Attachment, Message, Run, Task } from './views.cjs';
import { Waiter } from './waiter.cjs';

export interface SayOptions {
  /** Replies in this message's thread. */
  thread?: { id: string };
  files?: { name: string; data: string | Uint8Array; type?: string }[];
}

/** One conversation, as one person. Each `next…` gives the oldest that it has not given yet, or waits for it. */
export class TestChat {
  private readonly given = new Set<string>();

  constructor(
    readonly id: string,
    private readonly client: PeopleClient,
    private readonly waiter: Waiter,
  ) {}

  async say(text: string, { thread, files = [] }: SayOptions = {}): Promise<Message> {
    const fileIds = await Promise.all(files.map((file) => this.upload(file)));
    const body = { text, parentMessageId: thread?.id, fileIds };
    return this.client.request('POST', `/conversations/${this.id}/messages`, body);
  }

  /** Everything here as it is now, oldest first. */
  async messages(): Promise<Message[]> {
    return (await this.client.list<Message>(`/conversations/${this.id}/messages`)).reverse();
  }

  /** The message as it is now. */
  reread({ id }: { id: string }): Promise<Message> {
    return this.client.request('GET', `/messages/${id}`);
  }

  /** A bot's next message. A run's comes when the run has ended; tasks and approvals have their own methods. */
  async nextMessage(): Promise<Message> {
    const message = await this.next("a bot's message", async () =>
      (await this.messages()).filter(
        ({ author, card }) => author.type === 'bot' && (!card || card.type === 'agent_run'),
      ),
    );
    if (!message.card) return message;
    await this.runEnded(message.card);
    return this.reread(message);
  }

  /** The next run, as soon as it has started. */
  async nextRun(): Promise<Run> {
    const { id } = await this.next('a run', async () =>
      (await this.messages()).flatMap(({ card }) => (card?.type === 'agent_run' ? [card] : [])),
    );
    return this.client.request('GET', `/agent-runs/${id}`);
  }

  runEnded({ id }: { id: string }): Promise<Run> {
    return this.waiter.for('the run to end', async () => {
      const run = await this.client.request<Run>('GET', `/agent-runs/${id}`);
      return run.isTerminal && run;
    });
  }

  stopRun({ id }: { id: string }): Promise<Run> {
    return this.client.request('POST', `/agent-runs/${id}/stop`);
  }

  /** Clicks the button, or chooses the option, with this label, and waits for the bot's answer. */
  async click(message: Message, label: string): Promise<Answer> {
    const { actionId, value } = findControl(await this.reread(message), label);
    return this.ask(`/messages/${message.id}/interactions`, { actionId, value });
  }

  /** Submits the modal that `answer` opened, and waits for the next answer. */
  submit(answer: Answer, values: Record<string, string | boolean>): Promise<Answer> {
    return this.ask(`/interactions/${answer.id}/submit`, { values });
  }

  /** Runs a line such as `/deploy api`, and waits for the bot's answer. */
  command(line: string): Promise<Answer> {
    const [, command, text] = /^\/?(\S*)\s*(.*)$/s.exec(line.trim())!;
    return this.ask(`/conversations/${this.id}/commands`, { command, text });
  }

  /** Waits for a task here to have this status. `completed` means that it awaits a review. */
  task(status: string = 'completed'): Promise<Task> {
    const query = { conversationId: this.id, status };
    return this.waiter.for(`a task that is ${status}`, async () =>
      (await this.client.list<Task>('/tasks', query)).at(-1),
    );
  }

  review({ id, sequence }: Task, decision: 'accept' | 'reject' | 'close', comment?: string): Promise<Task> {
    return this.client.request('POST', `/tasks/${id}/review`, { decision, sequence, comment });
  }

  nextApproval(): Promise<Approval> {
    const query = { conversationId: this.id, status: 'pending' };
    return this.next('an approval', async () =>
      (await this.client.list<Approval>('/approvals', query)).reverse(),
    );
  }

  approve({ id }: Approval, comment?: string): Promise<Approval> {
    return this.client.request('POST', `/approvals/${id}/decision`, { decision: 'approve', comment });
  }

  deny({ id }: Approval, comment?: string): Promise<Approval> {
    return this.client.request('POST', `/approvals/${id}/decision`, { decision: 'deny', comment });
  }

  async download({ id }: Attachment): Promise<Blob> {
    const { url } = await this.client.request<{ url: string }>('GET', `/files/${id}/download-url`);
    return transfer(url, {});
  }

  private async upload({ name, data, type }: NonNullable<SayOptions['files']>[number]): Promise<string> {
    const body = new Blob([data]);
    const { upload, file } = await this.client.request<{
      upload: { url: string; method: string; headers: Record<string, string> };
      file: Attachment;
    }>('POST', `/conversations/${this.id}/files`, {
      fileName: name,
      fileSize: body.size,
      mimeType: type ?? 'application/octet-stream',
    });
    await transfer(upload.url, { method: upload.method, headers: upload.headers, body });
    await this.client.request('POST', `/files/${file.id}/confirm`);
    return file.id;
  }

  private next<Item extends { id: string }>(what: string, oldestFirst: () => Promise<Item[]>): Promise<Item> {
    return this.waiter.for(what, async () => {
      const item = (await oldestFirst()).find(({ id }) => !this.given.has(id));
      if (item) this.given.add(item.id);
      return item;
    });
  }

  private async ask(path: string, body: object): Promise<Answer> {
    const { id } = await this.client.request<{ id: string }>('POST', path, body);
    return this.waiter.for("the bot's answer", async () => {
      const answer = await this.client.request<Answer>('GET', `/interactions/${id}`);
      return answer.status !== 'pending' && answer;
    });
  }
}

async function transfer(url: string, init: RequestInit): Promise<Blob> {
  const response = await fetch(url, init);
  if (!response.ok) throw new Error(`The file store answered ${response.status}.`);
  return response.blob();
}
