import { Injectable } from '@nestjs/common';
import { Bot } from '../../../bots/registry/bot.entity.js';
import { Profile, Tier } from '../../../bots/registry/profile.js';
import { Message } from '../../../chat/messages/message.entity.js';
import { newId } from '../../../platform/database/row.js';
import { Lease } from '../../../platform/leased-work/lease.js';
import { MemoryBudget } from '../../../platform/memory-budget.js';
import { PromptFacts, SHARES, shortened, sizeOf } from '../../hosting/prompt/build-prompt.js';
import { entriesPart, messagePart, Part, ReadEntry, summaryPart } from '../../hosting/prompt/parts.js';
import { MEMORY, PromptOrder } from '../../hosting/prompt/prompt-loader.js';
import { Entry } from '../../hosting/transcript-entry.entity.js';
import { NewEntry, RunSoFar, UNSET } from '../../hosting/transcript.js';
import { Answering, Change, Next, OpenCall, Sources, TextStream, Venue } from '../../hosting/venue.js';
import { Failure, ToolOutcome } from '../../hosting/wording.js';
import { trialBookingId } from '../../models/meter/model-call.entity.js';
import { Choice } from '../../tools/grants/tightening.js';
import { abridged, ToolAddress } from '../../tools/tool.js';
import { Offer, Toolbox } from '../../tools/toolbox.js';
import { Case, CaseMessage } from '../cases/case.entity.js';
import { Trial, TrialResult, TriedCall } from '../trial.entity.js';
import { isRunInTrials, StandIns } from './stand-ins.js';

const LONGEST_ARGUMENTS = 500;
const UNSEEN: TextStream = { add: () => undefined, discard: () => Promise.resolve() };

export interface OpenCase extends Pick<Case, 'conversation' | 'toolResults' | 'expect'> {
  trial: Trial;
  result: TrialResult;
  liveBot: Bot;
  /** Those of the bot that is tried. */
  profile: Profile;
  tools: Choice[];
}

/** One attempt at a case. Its transcript is in memory: it has done nothing, so after a crash it can begin again. */
export class Rehearsal extends Answering {
  readonly run: Answering['run'];
  readonly bot: Bot;
  override readonly tier: Tier;
  readonly placeKey: string;
  readonly progress: RunSoFar = { rounds: 0, calls: 0, texts: [] };
  readonly entries: (ReadEntry & Pick<Entry, 'throughIndex' | 'readerId'>)[] = [];
  readonly standIns: StandIns;

  readonly calls: TriedCall[] = [];
  answer: string = '';
  failure: Failure | null = null;

  constructor(
    readonly open: OpenCase,
    lease: Lease,
  ) {
    super(lease.signal, lease);
    const { trial, result, liveBot, profile, toolResults } = open;
    this.run = { id: trialBookingId(result.id), requesterId: trial.startedByUserId, speakerIds: [] };
    this.bot = Object.assign(new Bot(), liveBot, profile);
    this.tier = profile.tier;
    this.placeKey = result.id;
    this.standIns = new StandIns(toolResults);
  }

  record(_change: Change, entries: NewEntry[] = []): Promise<void> {
    const common = {
      ...UNSET,
      runId: this.run.id,
      speakerIds: [],
      isErased: false,
      mayRead: true,
      isWhole: true,
    };
    this.entries.push(...entries.map((entry) => ({ ...common, ...entry, id: newId() })));
    return Promise.resolve();
  }

  stream<Result>(work: (stream: TextStream) => Promise<Result>): Promise<Result> {
    return work(UNSEEN);
  }
}

/** The venue of a trial: its prompt is a case, recorded results stand in for its tools, and its answer is only kept. */
@Injectable()
export class TrialVenue implements Venue<Rehearsal> {
  constructor(
    private readonly toolbox: Toolbox,
    private readonly memory: MemoryBudget,
  ) {}

  offer({ bot, open }: Rehearsal): Promise<Offer> {
    return this.toolbox.offerOnPaper(bot, open.tools);
  }

  withFacts<Result>(
    { open, entries, run, signal }: Rehearsal,
    { recipe: { system, room }, tools = [] }: Pick<PromptOrder, 'recipe' | 'tools'>,
    work: (facts: PromptFacts) => Promise<Result>,
  ): Promise<Result> {
    const said = open.conversation.map((message, index) => partOf(open.trial, message, index + 1));
    const summary = entries.findLast(({ kind }) => kind === 'summary');
    const history = said
      .slice(summary?.throughIndex ?? 0, -1)
      .map((part) => shortened(part, room * SHARES.message));
    const request = said.slice(-1);
    const calls = entriesPart(
      said.length + 1,
      entries.filter(({ kind }) => kind !== 'summary'),
    );
    const facts = {
      system,
      tools,
      room,
      summary: summary && summaryPart(summary),
      history,
      request,
      calls,
      omissions: [],
    };
    const size = sizeOf(...said, calls) + system.length + JSON.stringify(tools).length;
    return this.memory.during(run.requesterId, MEMORY.open + MEMORY.perByte * size, signal, () =>
      work(facts),
    );
  }

  sourcesOf(): Sources {
    return { answer: [], request: [] };
  }

  nextCall({ entries }: Rehearsal): Promise<OpenCall | null> {
    return Promise.resolve(
      (entries.find(({ status }) => status === 'asked') as OpenCall | undefined) ?? null,
    );
  }

  /** No gate is passed, and so nobody is asked: nothing is done that would need leave. */
  async carryOut(turn: Rehearsal, entry: OpenCall, json: string = '{}'): Promise<Next> {
    const address = entry.call.tool as ToolAddress;
    if (!isRunInTrials(address)) {
      const { outcome, answeredBy } = turn.standIns.resultFor(address.name, json);
      return this.keep(turn, entry, outcome, answeredBy);
    }
    const { bot, run, signal } = turn;
    const context = {
      bot,
      runId: run.id,
      requesterId: run.requesterId,
      signal,
      conversationId: '',
      threadId: null,
    };
    return this.keep(turn, entry, await turn.call(() => this.toolbox.call(address, json, context)), 'real');
  }

  settle(turn: Rehearsal, entry: OpenCall, outcome: ToolOutcome): Promise<Next> {
    return this.keep(turn, entry, outcome, 'refused');
  }

  hasFiles({ calls }: Rehearsal): boolean {
    return calls.some(({ tool, answeredBy }) => tool === 'attach_file' && answeredBy !== 'refused');
  }

  complete(turn: Rehearsal, text: string): Promise<Next> {
    turn.answer = text;
    return Promise.resolve('rest');
  }

  fail(turn: Rehearsal, failure: Failure): Promise<Next> {
    [turn.answer, turn.failure] = [turn.textWith(''), failure];
    return Promise.resolve('rest');
  }

  private keep(
    turn: Rehearsal,
    entry: OpenCall,
    { status, output }: ToolOutcome,
    answeredBy: TriedCall['answeredBy'],
  ): Promise<Next> {
    Object.assign(entry, { status, result: output });
    turn.calls.push({
      tool: entry.call.step.title,
      arguments: abridged(entry.text, LONGEST_ARGUMENTS),
      answeredBy,
    });
    return Promise.resolve('step');
  }
}

/** In the words that the same message would have in a chat. */
function partOf(
  { botId, createdAt }: Trial,
  { role, text, name, sentAt, via }: CaseMessage,
  msgIndex: number,
): Part {
  const isBots = role === 'assistant';
  const message = Object.assign(new Message(), {
    msgIndex,
    text,
    authorId: isBots ? botId : null,
    authorType: isBots ? 'bot' : 'user',
    authorName: name ?? 'a colleague',
    via: via ?? null,
    metadataJson: null,
    attachments: [],
    createdAt: sentAt ? new Date(sentAt) : createdAt,
  });
  return messagePart({ botId, timeZone: 'UTC', canRunCode: false, nameOf: () => undefined }, message, []);
}
