import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import { findOwnBot, lockOwnBot } from '../../../bots/registry/bot-lookup.js';
import { Bot } from '../../../bots/registry/bot.entity.js';
import { underCeiling } from '../../../bots/settings/local-execution.js';
import { Hooks } from '../../../hooks/hooks.js';
import { auditChanges } from '../../../people/audit/audit.js';
import { isAdministrator } from '../../../people/identity/users/is-administrator.js';
import { PersonActor } from '../../../platform/actor.js';
import { distinct } from '../../../platform/collections.js';
import { Queryable } from '../../../platform/database/statement.js';
import { changesOf, Tx } from '../../../platform/database/transaction.js';
import { invalid } from '../../../platform/errors.js';
import { isUuid } from '../../../platform/input/rules.js';
import { KnowledgeSearch } from '../../knowledge/knowledge-search.js';
import { BuiltinTools } from '../builtin/builtin-tools.js';
import { SEARCH_KNOWLEDGE } from '../builtin/search-knowledge.js';
import { ListedTool, ToolServer, UsableServer } from '../servers/tool-server.entity.js';
import { BUILTIN, keyOf, ToolAddress, ToolPolicy, ToolRule } from '../tool.js';
import { Grant } from './grant.entity.js';

export type Choice = ToolAddress & ToolRule;

const FREE_SEARCH: Choice = {
  serverId: BUILTIN,
  name: SEARCH_KNOWLEDGE,
  policy: 'always_allow',
  approver: 'owner',
};

/** An owner's choice under today's rules. It has no `source` if the tool is gone, or not for this owner. */
export interface GivenTool extends Choice {
  effectivePolicy: ToolPolicy;
  source?: { server: UsableServer; tool: ListedTool };
}

function govern(choice: Choice, servers: UsableServer[]): GivenTool {
  const server = servers.find(({ id }) => id === choice.serverId);
  const tool = server?.tools.find(({ name }) => name === choice.name);
  if (!server || !tool) return { ...choice, effectivePolicy: 'never_allow' };
  return { ...choice, effectivePolicy: underCeiling(choice.policy, tool.ceiling), source: { server, tool } };
}

/** Which tools each bot has, and under what policy. */
@Injectable()
export class GrantsService {
  constructor(
    private readonly builtin: BuiltinTools,
    private readonly knowledge: KnowledgeSearch,
    hooks: Hooks,
  ) {
    hooks.on('botHandedOver', 'tools', (tx, { botId }) => tx.manager.delete(Grant, { botId }));
  }

  /** The servers that a person's bots may use, by the person's role now. `ids` narrows the stored ones. */
  async serversFor(
    db: Queryable,
    organisationId: string,
    ownerId: string,
    ids?: string[],
  ): Promise<UsableServer[]> {
    if (ids?.length === 0) return [this.builtin.server];
    const where = {
      organisationId,
      ...(ids && { id: In(ids) }),
      ...(!(await isAdministrator(db, ownerId)) && { availableTo: 'members' as const }),
    };
    return [this.builtin.server, ...(await db.manager.find(ToolServer, { where, order: { id: 'ASC' } }))];
  }

  async chosenFor(db: Queryable, owner: PersonActor, botId: string): Promise<Choice[]> {
    return this.choicesOf(db, await findOwnBot(db, owner, botId));
  }

  /** The owner's choices, and the search of a bot's knowledge unless they have made a choice about that too. */
  async of(db: Queryable, bot: Bot): Promise<GivenTool[]> {
    const choices = await this.choicesOf(db, bot);
    const isChosen = choices.some((choice) => keyOf(choice) === keyOf(FREE_SEARCH));
    if (!isChosen && (await this.knowledge.hasKnowledge(db, bot.id))) choices.push(FREE_SEARCH);
    return this.governed(db, bot, choices);
  }

  async replace(tx: Tx, owner: PersonActor, botId: string, choices: Choice[]): Promise<void> {
    const bot = await lockOwnBot(tx, owner, botId);
    // Holds off the removal of a server, which would fail the insert below.
    await tx.manager.find(ToolServer, {
      select: { id: true },
      where: { organisationId: bot.organisationId },
      lock: { mode: 'for_key_share' },
    });
    const given = await this.governed(tx, bot, choices);
    given.forEach(({ source, policy, effectivePolicy, ...address }, index) => {
      if (!source) throw invalid(`tools[${index}]`, 'must name a tool of a server that your bots may use');
      if (policy !== effectivePolicy)
        throw invalid(
          `tools[${index}].policy`,
          `must not be above the ceiling of ${address.name}, ${effectivePolicy}`,
        );
      if (choices.findIndex((choice) => keyOf(choice) === keyOf(address)) < index)
        throw invalid(`tools[${index}]`, 'names a tool for the second time');
    });

    const changes = changesOf(
      { tools: await this.choicesOf(tx, bot) },
      { tools: choices.map((choice) => ({ ...choice })) },
    );
    await tx.manager.delete(Grant, { botId });
    for (const { serverId, ...choice } of choices)
      await tx.insert(Grant, { ...choice, botId, serverId: serverId === BUILTIN ? null : serverId });
    await auditChanges(tx, owner, 'bot.tools_updated', botId, changes);
  }

  private async choicesOf({ manager }: Queryable, bot: Bot): Promise<Choice[]> {
    const grants = await manager.find(Grant, { where: { botId: bot.id }, order: { id: 'ASC' } });
    return grants.map(({ serverId, name, policy, approver }) => ({
      serverId: serverId ?? BUILTIN,
      name,
      policy,
      approver,
    }));
  }

  private async governed(db: Queryable, bot: Bot, choices: Choice[]): Promise<GivenTool[]> {
    const ids = distinct(choices.map(({ serverId }) => serverId)).filter(isUuid);
    const servers = await this.serversFor(db, bot.organisationId, bot.ownerUserId, ids);
    return choices.map((choice) => govern(choice, servers));
  }
}
