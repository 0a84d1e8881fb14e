import { Injectable } from '@nestjs/common';
import { BotPartAddress, findMaintainedBot, lockMaintainedBot } from '../../../bots/registry/bot-lookup.js';
import { audit, initial } from '../../../people/audit/audit.js';
import { PersonActor } from '../../../platform/actor.js';
import { byId } from '../../../platform/collections.js';
import { readRows } from '../../../platform/database/row-statements.js';
import { Queryable } from '../../../platform/database/statement.js';
import { Tx } from '../../../platform/database/transaction.js';
import { ApiError, forbidden, found, invalid, notFound } from '../../../platform/errors.js';
import { countFitting, cursorKey, Page, PageQuery, toPage } from '../../../platform/paging.js';
import { exchangeOfRun, mayReadExchange } from '../../feedback/exchanges.js';
import { AgentRun } from '../../runs/agent-run.entity.js';
import { mayReadDetails } from '../../runs/run-lookup.js';
import { casesSeenBy, mayReadHistory, seenBy, SeenCase, webhookRunsAmong } from './case-access.js';
import { Case, CaseContent, MOST_CASES, nameFrom, requireAskable, withOrigins } from './case.entity.js';
import { copyRun } from './copy-run.js';

/** A case may take a megabyte, so a hundred at once would be far more than `PageReads` sets aside. */
const READ_AT_ONCE = 10;

export type CaseChange = Partial<Pick<Case, 'name' | 'conversation' | 'toolResults' | 'expect'>>;
export type NewCase = CaseChange & Pick<Case, 'expect'> & { runId?: string };

/** What a case says stays out of the audit log, because administrators may not be in its conversation. */
@Injectable()
export class CasesService {
  async list(db: Queryable, person: PersonActor, botId: string, query: PageQuery): Promise<Page<SeenCase>> {
    await findMaintainedBot(db, person, botId);
    const lastId = cursorKey(query) ?? '';
    const seen = (await casesSeenBy(db, person, botId))
      .filter(({ id }) => id > lastId)
      .slice(0, query.limit + 1);
    const cases: SeenCase[] = [];
    while (seen.length > 0 && countFitting(cases, query.limit) === cases.length) {
      const next = seen.splice(0, READ_AT_ONCE);
      const whole = byId(
        await readRows(
          db,
          Case,
          next.map(({ id }) => id),
        ),
      );
      for (const { id, mayReadResults } of next) {
        const kept = whole.get(id);
        if (kept) cases.push({ ...kept, mayReadResults });
      }
    }
    return toPage(cases, query, ({ id }) => id);
  }

  async read(db: Queryable, person: PersonActor, address: BotPartAddress): Promise<SeenCase> {
    await findMaintainedBot(db, person, address.botId);
    return found((await seenBy(db, person, await db.manager.findBy(Case, address)))[0], 'case');
  }

  async create(tx: Tx, person: PersonActor, botId: string, given: NewCase): Promise<SeenCase> {
    const { expect, runId = null } = given;
    await lockMaintainedBot(tx, person, botId);
    // Cases that are hidden from a person do not count, since they could not delete one to make room.
    if ((await casesSeenBy(tx, person, botId)).length >= MOST_CASES)
      throw new ApiError('limit_reached', `A bot may have ${MOST_CASES} cases. Delete one first.`);
    const content = runId ? await this.copied(tx, person, { botId, id: runId }, given) : written(given);
    requireAskable(content);
    const name = given.name ?? nameFrom(content.conversation);
    const { id } = await tx.insertLast(Case, botId, { ...content, botId, name, expect, runId });
    await audit(tx, person, 'bot.case_created', botId, initial({ caseId: id, runId }));
    return this.read(tx, person, { botId, id });
  }

  /** A case that was made from a run keeps its sources and its readers, however it is reworded. */
  async update(tx: Tx, person: PersonActor, address: BotPartAddress, change: CaseChange): Promise<SeenCase> {
    await lockMaintainedBot(tx, person, address.botId);
    const { mayReadResults } = await this.read(tx, person, address);
    const kept = found(await tx.lock(Case, address), 'case');
    requireAskable({ ...kept, ...change });
    const holdsDetails = kept.holdsDetails && (mayReadResults || !change.toolResults);
    const conversation = change.conversation && withOrigins(change.conversation, kept.conversation);
    // A DTO is an instance of its class, and would never equal what was stored.
    const changes = await tx.update(kept, { ...structuredClone(change), conversation, holdsDetails });
    if (Object.keys(changes).length > 0)
      await audit(tx, person, 'bot.case_updated', address.botId, initial({ caseId: kept.id }));
    return this.read(tx, person, address);
  }

  async delete(tx: Tx, person: PersonActor, address: BotPartAddress): Promise<void> {
    await lockMaintainedBot(tx, person, address.botId);
    await this.read(tx, person, address);
    await tx.manager.delete(Case, address);
    await audit(tx, person, 'bot.case_deleted', address.botId, initial({ caseId: address.id }));
  }

  private async copied(
    tx: Tx,
    person: PersonActor,
    address: BotPartAddress,
    given: NewCase,
  ): Promise<CaseContent> {
    for (const field of ['conversation', 'toolResults'] as const)
      if (given[field]) throw invalid(field, 'must be left out when runId is given');
    const run = await tx.manager.findOneBy(AgentRun, address);
    if (!run || !(await mayReadExchange(tx, person, exchangeOfRun(run)))) throw notFound('run');
    const isOpen = await mayReadHistory(tx, person, run);
    const isWebhooks = (await webhookRunsAmong(tx, [run.id])).has(run.id);
    if (isWebhooks ? !(await mayReadDetails(tx, person.id, run)) : run.routineId && !isOpen)
      throw forbidden('This answer was to a prompt that you cannot read, so you cannot make a case of it.');
    return copyRun(tx, run, isOpen);
  }
}

function written({ conversation, toolResults = [] }: NewCase): CaseContent {
  if (!conversation) throw invalid('conversation', 'or runId is required');
  return { conversation, toolResults, holdsHistory: false, holdsDetails: false, sourceIds: [] };
}
