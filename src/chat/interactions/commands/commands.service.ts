import { Injectable } from '@nestjs/common';
import { auditChanges } from '../../../people/audit/audit.js';
import { findOwnBot, lockOwnBot } from '../../../bots/registry/bot-lookup.js';
import { lockAsMember, requireMember } from '../../conversations/conversation-access.js';
import { personSpeaker } from '../../conversations/speaker.js';
import { EventLog } from '../../../bots/events/event-log.js';
import { Person } from '../../../people/identity/access/person.js';
import { rootOf } from '../../messages/threads.js';
import { Database } from '../../../platform/database/database.js';
import { prepared, Queryable } from '../../../platform/database/statement.js';
import { changesOf, Tx } from '../../../platform/database/transaction.js';
import { invalid } from '../../../platform/errors.js';
import { Claim } from '../../../platform/idempotency/idempotency.interceptor.js';
import { Idempotency } from '../../../platform/idempotency/idempotency.js';
import { isUuid } from '../../../platform/input/rules.js';
import { cursorKey, Page, PageQuery, toPage } from '../../../platform/paging.js';
import { NewInteraction } from '../interaction.dto.js';
import { InteractionsService } from '../interactions.service.js';
import { COMMAND_NAME, CommandDefinition, CommandList, OfferedCommand, RunCommand } from './command.dto.js';
import { Command } from './command.entity.js';

const OFFERED = `SELECT b.id AS "botId", b.name AS "botName", c.name, c.description, c.usage
  FROM members m JOIN bots b ON b.id = m.member_id JOIN commands c ON c.bot_id = b.id
  WHERE m.conversation_id = $1 AND m.member_type = 'bot' AND b.is_active`;

const LIST_OFFERED = prepared<OfferedCommand>(
  'list-offered-commands',
  `${OFFERED} AND ($2::text IS NULL OR (c.name, b.id) > ($2, $3::uuid)) ORDER BY c.name, b.id LIMIT $4`,
);

const FIND_OFFERED = prepared<OfferedCommand>(
  'find-offered-command',
  `${OFFERED} AND c.name = $2 AND b.id = coalesce($3, b.id) LIMIT 2`,
);

function isCommandKey(key: string): boolean {
  const [name, botId = ''] = key.split(' ');
  return !COMMAND_NAME.problem(name) && isUuid(botId);
}

async function commandsOf({ manager }: Queryable, botId: string): Promise<CommandList> {
  const rows = await manager.find(Command, { where: { botId }, order: { position: 'ASC' } });
  return { commands: rows.map(({ name, description, usage }) => ({ name, description, usage })) };
}

async function botOffering(tx: Tx, conversationId: string, { command, botId }: RunCommand): Promise<string> {
  const [offer, rival] = await tx.run(FIND_OFFERED, [conversationId, command, botId]);
  if (!offer)
    throw invalid('command', `must be a command of ${botId ? 'that' : 'a'} bot in this conversation`);
  if (rival) throw invalid('botId', 'is required, as several bots here have this command');
  return offer.botId;
}

@Injectable()
export class CommandsService {
  constructor(
    private readonly database: Database,
    private readonly idempotency: Idempotency,
    private readonly interactions: InteractionsService,
    private readonly events: EventLog,
  ) {}

  async read(person: Person, botId: string): Promise<CommandList> {
    await findOwnBot(this.database, person, botId);
    return commandsOf(this.database, botId);
  }

  replace(person: Person, botId: string, commands: CommandDefinition[]): Promise<CommandList> {
    const repeat = commands.findIndex(
      ({ name }, at) => commands.findIndex((other) => other.name === name) < at,
    );
    if (repeat >= 0) throw invalid(`commands[${repeat}].name`, 'must differ from the names before it');
    return this.database.transaction(async (tx) => {
      await lockOwnBot(tx, person, botId);
      const before = await commandsOf(tx, botId);
      await tx.manager.delete(Command, { botId });
      await tx.manager.insert(
        Command,
        commands.map((command, position) => ({ ...command, botId, position })),
      );
      const after = await commandsOf(tx, botId);
      await auditChanges(tx, person, 'bot.commands_updated', botId, changesOf(before, after));
      return after;
    });
  }

  async listOffered(person: Person, conversationId: string, query: PageQuery): Promise<Page<OfferedCommand>> {
    const [lastName, lastBotId] = cursorKey(query, isCommandKey)?.split(' ') ?? [];
    await requireMember(this.database, personSpeaker(person), conversationId);
    const rows = await this.database.run(LIST_OFFERED, [
      conversationId,
      lastName,
      lastBotId,
      query.limit + 1,
    ]);
    return toPage(rows, query, ({ name, botId }) => `${name} ${botId}`);
  }

  run(person: Person, conversationId: string, input: RunCommand, claim?: Claim): Promise<NewInteraction> {
    const { command, text, parentMessageId } = input;
    const { userId } = person;
    return this.idempotency.once(claim, async (tx) => {
      await lockAsMember(tx, personSpeaker(person), conversationId);
      const botId = await botOffering(tx, conversationId, input);
      const threadId = parentMessageId
        ? await rootOf(tx, conversationId, { id: parentMessageId, field: 'parentMessageId' })
        : null;
      const origin = { botId, userId, conversationId, threadId, messageId: null, modalDepth: 0 };
      const { id, expiresAt } = await this.interactions.open(tx, 'command', origin);
      const data = {
        trigger_id: id,
        command,
        text,
        user_id: userId,
        conversation_id: conversationId,
        thread_id: threadId ?? '',
        expires_at: expiresAt,
      };
      this.events.record(tx, { type: 'SLASH_COMMAND', conversationId, threadId, actorId: userId, data }, [
        botId,
      ]);
      return { id };
    });
  }
}
