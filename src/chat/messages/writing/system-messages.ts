import { Injectable } from '@nestjs/common';
import { Hooks } from '../../../hooks/hooks.js';
import { Tx } from '../../../platform/database/transaction.js';
import { SystemNote } from './draft.js';
import { MessageAppender } from './message-appender.js';

/** Writes joins, leaves and renames into a conversation's history. */
@Injectable()
export class SystemMessages {
  constructor(appender: MessageAppender, hooks: Hooks) {
    const note = (tx: Tx, conversationId: string, system: SystemNote): Promise<unknown> =>
      appender.appendOne(tx, { conversationId, system, text: '' });

    hooks.on('memberJoined', 'messages', (tx, { conversationId, member }) =>
      note(tx, conversationId, { type: 'user_joined', subject: member }),
    );
    hooks.on('memberLeft', 'messages', (tx, { conversationId, member }) =>
      note(tx, conversationId, { type: 'user_left', subject: member }),
    );
    hooks.on('conversationRenamed', 'messages', (tx, { conversationId, actor, from, to }) =>
      note(tx, conversationId, { type: 'channel_renamed', subject: actor, oldValue: from, newValue: to }),
    );
  }
}
