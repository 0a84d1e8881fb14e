import { Module } from '@nestjs/common';
import { ConversationsModule } from '../conversations/conversations.module.js';
import { Indexer } from './indexing/indexer.js';
import { MessageSearch } from './message-search.js';
import { SearchController } from './search.controller.js';

@Module({
  imports: [ConversationsModule],
  controllers: [SearchController],
  providers: [Indexer, MessageSearch],
  exports: [MessageSearch],
})
export class SearchModule {}
