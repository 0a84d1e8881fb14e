import { Injectable } from '@nestjs/common';
import { hasMember, lockConversation } from '../../chat/conversations/conversation-access.js';
import { lockMessageIn } from '../../chat/messages/message-lookup.js';
import { Message, MOST_TEXT } from '../../chat/messages/message.entity.js';
import { MessagesService } from '../../chat/messages/messages.service.js';
import { ReactionsService } from '../../chat/messages/reactions.service.js';
import { MessageEditor } from '../../chat/messages/writing/message-editor.js';
import { Hooks } from '../../hooks/hooks.js';
import { personActor } from '../../platform/actor.js';
import { readRow } from '../../platform/database/row-statements.js';
import { Tx } from '../../platform/database/transaction.js';
import { cutTo } from '../../platform/text.js';
import { Bridge } from '../bridge.entity.js';
import { Mirror, MirroredPost, Seat } from '../mirrors/mirror.entity.js';
import { findMirroredPost, Mirrors } from '../mirrors/mirrors.js';
import { localeOf, Senders } from '../mirrors/senders.js';
import { Update, Words } from '../platform.js';
import { mirroredText } from './message-intake.js';

type Change = Extract<Update, { kind: 'edit' | 'delete' | 'reaction' }>;

/** Repeats in a mirror what was done to a post in its chat. */
@Injectable()
export class PostChanges {
  constructor(
    private readonly messages: MessagesService,
    private readonly editor: MessageEditor,
    private readonly reactions: ReactionsService,
    private readonly senders: Senders,
    private readonly mirrors: Mirrors,
    private readonly hooks: Hooks,
  ) {}

  async apply(tx: Tx, bridge: Bridge, change: Change): Promise<void> {
    const post = await findMirroredPost(tx, bridge, change);
    if (!post) return;
    if (change.kind === 'edit') await this.edit(tx, bridge, post, change);
    else if (change.kind === 'delete') await this.delete(tx, post);
    else await this.react(tx, bridge, post, change);
  }

  private async edit(tx: Tx, bridge: Bridge, post: MirroredPost, words: Words): Promise<void> {
    const { messageId, conversationId: mirrorId } = post;
    if (post.part !== 'said') return;
    const { authorId, mentions, via } = await readRow(tx, Message, messageId);
    // An account whose link has ended no longer writes as that person, by an edit either.
    for (const { accountId } of await tx.manager.findBy(Seat, { mirrorId, memberId: authorId! })) {
      const person = await this.senders.find(tx, bridge, accountId);
      if (person?.id !== authorId) continue;
      const text = cutTo(mirroredText(bridge, words.text.trim(), mentions.includes(bridge.botId)), MOST_TEXT);
      if (words.isForward && !via)
        await this.editor.change(tx, await lockMessageIn(tx, mirrorId, messageId), { via: 'forward' });
      return void (await this.messages.edit(tx, personActor(person), { messageId, text }));
    }
  }

  /** The platform has already judged who may delete. Of a message with several posts, the first stands for it. */
  private async delete(tx: Tx, { chatId, conversationId, messageId, part }: MirroredPost): Promise<void> {
    if (part !== 'said' && part !== 'text 0') return;
    if ((await readRow(tx, Mirror, conversationId)).chatId !== chatId) return;
    const locked = await lockMessageIn(tx, conversationId, messageId);
    await this.editor.erase(tx, locked, part === 'said' ? locked.message.authorId : null);
  }

  private async react(
    tx: Tx,
    bridge: Bridge,
    { chatId, conversationId, messageId, part }: MirroredPost,
    { from, emoji, isAdded }: Extract<Change, { kind: 'reaction' }>,
  ): Promise<void> {
    const person = await this.senders.find(tx, bridge, from.id);
    if (part === 'said' || !person) return;
    if (person.isGuest) {
      // A program may take a reaction for a colleague's consent, so a guest's counts only as feedback.
      await lockConversation(tx, conversationId);
      if (await hasMember(tx, conversationId, person.id))
        await this.hooks.run(tx, 'personReacted', {
          messageId,
          person: personActor(person),
          emoji,
          isOn: isAdded,
        });
      return;
    }
    await this.mirrors.seatIfIn(tx, conversationId, chatId, {
      accountId: from.id,
      person,
      locale: localeOf(from, person),
    });
    await this.reactions.set(tx, personActor(person), { messageId, emoji, isOn: isAdded });
  }
}
