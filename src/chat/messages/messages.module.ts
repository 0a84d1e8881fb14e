import { Module } from '@nestjs/common';
import { ConversationsModule } from '../conversations/conversations.module.js';
import { BotMessagesController } from './bot/bot-messages.controller.js';
import { BotMessagesService } from './bot/bot-messages.service.js';
import { HistoryController } from './history/history.controller.js';
import { HistoryService } from './history/history.service.js';
import { MessagesController } from './people/messages.controller.js';
import { MessagesService } from './people/messages.service.js';
import { ReactionsService } from './reactions/reactions.service.js';
import { MessageAppender } from './writing/message-appender.js';
import { MessageEditor } from './writing/message-editor.js';
import { SendQueue } from './writing/send-queue.js';
import { SystemMessages } from './writing/system-messages.js';

@Module({
  imports: [ConversationsModule],
  controllers: [BotMessagesController, HistoryController, MessagesController],
  providers: [
    MessageAppender,
    MessageEditor,
    SendQueue,
    SystemMessages,
    ReactionsService,
    BotMessagesService,
    HistoryService,
    MessagesService,
  ],
  exports: [ConversationsModule, MessageAppender, MessageEditor],
})
export class MessagesModule {}
