import { In } from 'typeorm';
import { Conversation } from '../../../chat/conversations/conversation.entity.js';
import { MessageSearch, MOST_QUERY } from '../../../chat/search/message-search.js';
import { botActor } from '../../../platform/actor.js';
import { byId } from '../../../platform/collections.js';
import { Database } from '../../../platform/database/database.js';
import { Field } from '../../../platform/input/field.js';
import { name } from '../../../platform/input/rules.js';
import { senderOf } from '../speakers.js';
import { BuiltinTool, copyOf, defineTool } from '../tool.js';

const MOST_FOUND = 15;
const LONGEST_TEXT = 800;

class MessageQuery {
  @Field(name(MOST_QUERY), { description: 'A few words, all of which must be in a message.' }) query!: string;
}

export function searchMessages(database: Database, search: MessageSearch): BuiltinTool {
  const description =
    'Search the messages of this conversation and of the public channels that you are in. The newest come first.';
  return defineTool(
    { name: 'search_messages', description, shape: MessageQuery },
    async ({ query }, { bot, conversationId }) => {
      const scope = { speaker: botActor(bot), toldIn: conversationId };
      const { data } = await search.search(database, scope, { q: query, limit: MOST_FOUND });
      const places = byId(
        await database.manager.findBy(Conversation, {
          id: In(data.map(({ message }) => message.conversationId)),
        }),
      );
      const lines = data.map(({ message, excerpt }) =>
        JSON.stringify({
          in:
            message.conversationId === conversationId
              ? 'this conversation'
              : `#${places.get(message.conversationId)?.name}`,
          from: senderOf(message),
          at: message.createdAt,
          text:
            message.text && message.text.length <= LONGEST_TEXT
              ? message.text
              : excerpt.map(({ text }) => text).join(''),
        }),
      );
      return {
        output: lines.join('\n') || 'No message has all of these words.',
        copies: data.map(({ message }) => copyOf(message)),
      };
    },
  );
}
