import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Bot, BotyardError, type Chat, type DueRoutine, type Message, type Profile } from 'botyard-sdk';
import { Agent } from './agent/agent.js';
import { gatewaySettings } from './gateway/agent-settings.js';
import { GatewayProxy } from './gateway/proxy.js';
import { log, messageOf } from './log.js';
import { Machine } from './machine.js';
import type { Options } from './options.js';
import { Turns } from './turns/turns.js';
import { Workplace } from './turns/workplace.js';
import { aborted } from './waiting.js';

/** How long working turns get to report their end, before the connector goes without them. */
const WIND_DOWN_MS = 8000;
/** One may work and one wait. More would only do the same again, as after a week with the connector off. */
const MOST_TURNS_OF_A_ROUTINE = 2;

/** Joins a bot to an agent, from the first check of the settings to the end of the agent's process. */
export class Connector {
  // A turn cannot be repeated, so its result waits out an outage of any length.
  private readonly bot: Bot = new Bot({ patienceMs: Infinity }).onError((error) => log(messageOf(error)));
  private readonly turnsOfRoutine = new Map<string, number>();

  constructor(
    private readonly options: Options,
    private readonly stopping: AbortSignal,
  ) {}

  async run(): Promise<void> {
    const profile = await Promise.race([this.readProfile(), aborted(this.stopping)]);
    if (!profile) return;
    const { command, cwd, isUnattended, usesGateway } = this.options;
    const machine = new Machine(this.bot.api, profile, this.options.machine, isUnattended);
    const proxy = usesGateway ? new GatewayProxy(this.bot.api) : undefined;
    const env = proxy ? gatewaySettings(await proxy.listen(), proxy.secret) : {};
    const agent = new Agent({ command, cwd, env }, profile.id);
    const filesFolder = mkdtempSync(join(tmpdir(), 'botyard-connect-'));
    try {
      await Promise.race([agent.start(), aborted(this.stopping)]);
      if (this.stopping.aborted) return;
      const turns = new Turns(
        agent,
        machine,
        new Workplace(cwd, filesFolder, proxy),
        filesFolder,
        this.stopping,
      );
      this.bot.onMessage((message, chat) => this.hear(message, chat, profile, turns), { followUps: true });
      this.bot.onRoutine((routine, chat) => this.hearRoutine(routine, chat, profile, turns));
      log(`${profile.name} is ready on ${machine.name}, in ${cwd}. Ctrl-C stops it.`);
      log(machine.rule);
      await Promise.race([this.bot.start(), aborted(this.stopping)]);
      log('Stopping.');
      await Promise.race([this.bot.stop(), sleep(WIND_DOWN_MS)]);
    } finally {
      await agent.end();
      rmSync(filesFolder, { recursive: true, force: true });
    }
  }

  private async readProfile(): Promise<Profile> {
    try {
      return (await this.bot.api.call('GET /bot/profile', { patienceMs: 0 })).profile;
    } catch (error) {
      if (error instanceof BotyardError && error.status === 0) log(`${error.message}. Waiting for it…`);
      return this.bot.api.profile();
    }
  }

  private async hear(message: Message, chat: Chat, profile: Profile, turns: Turns): Promise<void> {
    const { via, mentions, author_id, author_name, text, attachments } = message;
    const isDm = message.conversation_type === 'dm';
    const isForOthers = !isDm && mentions.length > 0 && !mentions.includes(profile.id);
    if ((via && via !== 'forward') || isForOthers) return;
    const place = isDm ? chat : chat.inThread();
    if (!this.isAllowed(author_id, profile)) return this.turnAway(author_name, author_id, place);
    const placeId = place.place.threadId ?? place.place.conversationId;
    await turns.take({ asker: author_name, placeId, text, attachments, isForward: via === 'forward' }, place);
  }

  private async hearRoutine(routine: DueRoutine, chat: Chat, profile: Profile, turns: Turns): Promise<void> {
    const { routine_id: id, user_id, prompt: text } = routine;
    const asker = `the routine "${routine.name}"`;
    if (!this.isAllowed(user_id, profile)) return this.turnAway(`The maker of ${asker}`, user_id, chat);
    const count = (change: number): unknown =>
      this.turnsOfRoutine.set(id, (this.turnsOfRoutine.get(id) ?? 0) + change);
    if (this.turnsOfRoutine.get(id) === MOST_TURNS_OF_A_ROUTINE)
      return log(`Skipped ${asker}, which is still waiting.`);
    count(1);
    await turns
      .take({ asker, placeId: routine.conversation_id, text, attachments: [] }, chat)
      .finally(() => count(-1));
  }

  private isAllowed(userId: string, profile: Profile): boolean {
    return userId === profile.owner_user_id || this.options.allowedUserIds.includes(userId);
  }

  private async turnAway(name: string, userId: string, chat: Chat): Promise<void> {
    log(`${name} is not allowed. To change that, add --allow ${userId}`);
    await chat.reply("I run on my owner's machine, and work only for them and the people they have allowed.");
  }
}
