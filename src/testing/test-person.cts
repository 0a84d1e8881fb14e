import { PeopleClient } from './people-client.cjs';
import { TestBot } from './test-bot.cjs';
import { TestChat } from './test-chat.cjs';
import { Waiter } from './waiter.cjs';

/** A person. `request` and `list` reach the whole People API. */
export class TestPerson extends PeopleClient {
  constructor(
    readonly id: string,
    url: string,
    key: string,
    private readonly waiter: Waiter,
  ) {
    super(url, key);
  }

  async dm(bot: TestBot): Promise<TestChat> {
    return this.open(await this.request('POST', '/conversations', { type: 'dm', botId: bot.id }));
  }

  async createChannel(name: string, members: (TestBot | TestPerson)[] = []): Promise<TestChat> {
    const chat = this.open(
      await this.request('POST', '/conversations', { type: 'channel', name, visibility: 'public' }),
    );
    for (const member of members) {
      const who = member instanceof TestBot ? { botId: member.id } : { userId: member.id };
      await this.request('POST', `/conversations/${chat.id}/members`, who);
    }
    return chat;
  }

  /** This person's side of a conversation that they are in. */
  open({ id }: { id: string }): TestChat {
    return new TestChat(id, this, this.waiter);
  }
}
