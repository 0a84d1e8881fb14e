import { Injectable } from '@nestjs/common';
import { ConversationView, CreateConversation } from './conversation.dto.js';
import { ConversationsService } from '../conversations.service.js';
import { conversationsSeenBy } from '../seen-by.js';
import { personSpeaker } from '../speaker.js';
import { Person } from '../../../people/identity/access/person.js';
import { Database } from '../../../platform/database/database.js';
import { found } from '../../../platform/errors.js';
import { Claim } from '../../../platform/idempotency/idempotency.interceptor.js';
import { Idempotency } from '../../../platform/idempotency/idempotency.js';
import { Page, PageQuery, readPage } from '../../../platform/paging.js';
import { conversationView, conversationViews } from './conversation-views.js';

/** A person's conversations, each with its unread count. */
@Injectable()
export class ConversationListService {
  constructor(
    private readonly database: Database,
    private readonly idempotency: Idempotency,
    private readonly conversations: ConversationsService,
  ) {}

  async list(person: Person, query: PageQuery): Promise<Page<ConversationView>> {
    const page = await readPage(
      conversationsSeenBy(this.database, personSpeaker(person)),
      query,
      'oldest first',
    );
    return { ...page, data: await conversationViews(this.database, person.userId, page.data) };
  }

  async read(person: Person, id: string): Promise<ConversationView> {
    const conversation = await conversationsSeenBy(this.database, personSpeaker(person))
      .andWhere({ id })
      .getOne();
    return conversationView(this.database, person.userId, found(conversation, 'conversation'));
  }

  open(
    person: Person,
    input: CreateConversation,
    claim?: Claim,
  ): Promise<{ view: ConversationView; isNew: boolean }> {
    return this.idempotency.once(claim, async (tx) => {
      const { conversation, isNew } = await this.conversations.open(tx, person, input);
      return { view: await conversationView(tx, person.userId, conversation), isNew };
    });
  }

  rename(person: Person, id: string, name: string): Promise<ConversationView> {
    return this.database.transaction(async (tx) =>
      conversationView(tx, person.userId, await this.conversations.rename(tx, person, id, name)),
    );
  }

  markRead(person: Person, id: string, msgIndex: number): Promise<ConversationView> {
    return this.database.transaction(async (tx) =>
      conversationView(tx, person.userId, await this.conversations.markRead(tx, person, id, msgIndex)),
    );
  }
}
