import { And, FindOperator, In, LessThan, LessThanOrEqual, MoreThan, MoreThanOrEqual, Not } from 'typeorm';
import { Conversation } from '../../../chat/conversations/conversation.entity.js';
import { Message } from '../../../chat/messages/message.entity.js';
import { conversationIdsIn } from '../../../chat/search/message-search.js';
import { searchableText } from '../../../chat/search/searchable-text.js';
import { botActor } from '../../../platform/actor.js';
import { byId, distinct } from '../../../platform/collections.js';
import { Database } from '../../../platform/database/database.js';
import { readRows } from '../../../platform/database/row-statements.js';
import { invalid } from '../../../platform/errors.js';
import { Field } from '../../../platform/input/field.js';
import { integer, trimmed } from '../../../platform/input/rules.js';
import { senderOf } from '../speakers.js';
import { abridged, BuiltinTool, CallContext, copyOf, defineTool } from '../tool.js';

const MOST_MESSAGES = 100;
const PAGE_CHARACTERS = 15_000;
/** JSON may write a character as two, and one message must always fit a page. */
const LONGEST_TEXT = 7000;
const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d:?\d\d)?)?$/;
const A_TIME = {
  optional: true,
  description: 'A date or a time in ISO 8601. It is in UTC unless it has an offset.',
};

class Stretch {
  @Field(trimmed({ max: 200 }), {
    optional: true,
    description: "A public channel's name or id. Left out, it is this conversation.",
  })
  conversation?: string;
  @Field(trimmed({ max: 40 }), A_TIME) since?: string;
  @Field(trimmed({ max: 40 }), A_TIME) until?: string;
  @Field(integer(), { optional: true, description: 'For a further page, as the last one says.' })
  page?: number;
}

/** A date alone stands for that whole day. */
function timeOf(field: 'since' | 'until', text: string): Date {
  const [, date, clock = field === 'since' ? '00:00' : '23:59:59.999', zone = 'Z'] = TIME.exec(text) ?? [];
  const time = new Date(`${date}T${clock}${zone.replace('UTC', 'Z')}`);
  if (Number.isNaN(time.getTime()))
    throw invalid(field, 'must be like 2026-05-24 or 2026-05-24T09:30:00+02:00');
  return time;
}

/** What it may not read looks like what does not exist. */
async function findConversation(
  database: Database,
  { bot, conversationId }: CallContext,
  wanted: string = '',
): Promise<string> {
  const plain = (name: string | null): string | undefined =>
    name?.replace(/^#/, '').normalize().toLowerCase();
  if (/^(|this|this conversation|current)$/i.test(wanted)) return conversationId;
  const ids = await conversationIdsIn(database, { speaker: botActor(bot), toldIn: conversationId });
  const readable = await database.manager.find(Conversation, {
    where: { id: In(ids) },
    select: { id: true, name: true },
  });
  const [found, ...namesakes] = readable.filter(({ id, name }) => [id, plain(name)].includes(plain(wanted)));
  if (!found) throw invalid('conversation', 'must be this conversation, or a public channel that you are in');
  if (namesakes.length > 0)
    throw invalid(
      'conversation',
      `names several channels. Give one of their ids: ${[found, ...namesakes].map(({ id }) => id).join(', ')}`,
    );
  return found.id;
}

async function readMessages(
  database: Database,
  conversationId: string,
  { since, until, page }: Stretch,
): Promise<Message[]> {
  const from = since ? MoreThanOrEqual(timeOf('since', since)) : undefined;
  const bounds: FindOperator<Date>[] = distinct([
    from,
    until ? LessThanOrEqual(timeOf('until', until)) : undefined,
  ]);
  return database.manager.find(Message, {
    where: {
      conversationId,
      isDeleted: false,
      authorType: Not('system' as const),
      ...(bounds.length > 0 && { createdAt: And(...bounds) }),
      // It adds nothing to the bounds, but it has an index.
      ...(from && { modifiedAt: from }),
      ...(page && { msgIndex: since ? MoreThan(page) : LessThan(page) }),
    },
    order: { msgIndex: since ? 'ASC' : 'DESC' },
    take: MOST_MESSAGES + 1,
  });
}

export function readConversation(database: Database): BuiltinTool {
  const description =
    'Read this conversation, or a public channel that you are in, with its replies, a page at a time. With since it reads on from then, and without it gives the latest messages.';
  return defineTool({ name: 'read_conversation', description, shape: Stretch }, async (stretch, context) => {
    const found = await readMessages(
      database,
      await findConversation(database, context, stretch.conversation),
      stretch,
    );
    const roots = byId(
      await readRows(database, Message, distinct(found.map(({ parentMessageId }) => parentMessageId))),
    );
    const lineOf = (message: Message): string =>
      JSON.stringify({
        number: message.msgIndex,
        replyTo: roots.get(message.parentMessageId ?? '')?.msgIndex,
        at: message.createdAt,
        from: senderOf(message),
        text: abridged(searchableText(message), LONGEST_TEXT),
      });

    let left = PAGE_CHARACTERS;
    const page = found
      .slice(0, MOST_MESSAGES)
      .filter((message, index) => (left -= lineOf(message).length + 1) >= 0 || index === 0);
    const next = JSON.stringify({ ...stretch, page: page.at(-1)?.msgIndex });
    const more =
      page.length < found.length
        ? [`[There are ${stretch.since ? 'later' : 'earlier'} messages. For them, call again with ${next}]`]
        : [];
    const lines = (stretch.since ? page : page.toReversed()).map(lineOf);
    return {
      output: [...lines, ...more].join('\n') || 'There are no messages in that time.',
      copies: page.map(copyOf),
    };
  });
}
