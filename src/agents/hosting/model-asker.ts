import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { MOST_TEXT } from '../../chat/messages/message.entity.js';
import { botActor } from '../../platform/actor.js';
import { distinct } from '../../platform/collections.js';
import { parseExact } from '../../platform/exact-json.js';
import { Shutdown } from '../../platform/shutdown.js';
import { cutTo } from '../../platform/text.js';
import { ModelClient, ModelFacts } from '../models/client/model-client.js';
import { ModelFailure } from '../models/client/model-failure.js';
import { Prompt, PromptTool, Reply } from '../models/prompt.js';
import { Offer } from '../tools/toolbox.js';
import { Recipe } from './hosted-run.entity.js';
import {
  buildPrompt,
  BuiltPrompt,
  cutToBytes,
  PromptFacts,
  SHARES,
  sourcesOfCalls,
  summaryPrompt,
} from './prompt/build-prompt.js';
import { Part, systemText } from './prompt/parts.js';
import { Answering, Venue } from './venue.js';
import { NOTES } from './wording.js';

/** Low for English, and about right for code and for scripts of several bytes a character. */
const BYTES_PER_TOKEN = 3;
const MOST_SHORTER_TRIES = 5;
/** Before one reply. The longest history that is read needs three. */
const MOST_SUMMARIES = 4;
/** The statuses with which providers refuse a prompt for its length, in words of their own. */
const MAY_MEAN_TOO_LONG = [400, 413, 422];
/** The smallest context that local servers give a model by default. */
const SMALLEST_CONTEXT_TOKENS = 2048;
const NO_SUMMARY = '[The model gave no summary of the messages that were here.]';

export interface Asked {
  reply: Reply;
  /** What the reply may have been made from: all that the prompt held, and for each call, what it may have copied. */
  sources: { all: string[]; ofCalls: string[][] };
  /** What the answer should tell people of its prompt. */
  notes: string[];
}

/** A prompt that the provider refused, or of which it read only a part. It keeps none of the prompt in memory. */
class Setback extends Error {
  readonly size: number;
  /** How many tokens the provider read, if it cut the prompt. */
  readonly readTokens?: number;
  /** One image that the provider cannot read would fail every later answer in its thread, so older ones go first. */
  readonly blamesImages: boolean;

  constructor(
    { size, hasOlderImages }: BuiltPrompt,
    readonly purpose: Purpose,
    /** What stands if no shorter prompt can be made. */
    readonly outcome: ModelFailure | Reply,
  ) {
    super();
    this.size = size;
    this.readTokens = outcome instanceof ModelFailure ? undefined : outcome.inputTokens;
    this.blamesImages = hasOlderImages && outcome instanceof ModelFailure;
  }
}

type Purpose = 'answer' | 'summary';
type Plan = Omit<Recipe, 'at'>;

/** Gets a run its next reply: has a full transcript summarised first, and tries a shorter prompt after one too long. */
@Injectable()
export class ModelAsker {
  /** The room that a model really had in a place, so that later prompts there are summarised in time. */
  private readonly foundRooms = new LRUCache<string, number>({ max: 10_000, ttl: 60 * 60_000 });

  constructor(
    private readonly client: ModelClient,
    private readonly shutdown: Shutdown,
  ) {}

  async ask<Work extends Answering>(venue: Venue<Work>, turn: Work, offer: Offer): Promise<Asked> {
    const model = await this.client.modelOf(turn.bot, turn.tier);
    const tools = offer.tools.map(({ functionName: name, description, inputSchema, exactSchema }) => ({
      name,
      description,
      inputSchema: exactSchema ? (parseExact(exactSchema) as typeof inputSchema) : inputSchema,
    }));
    const placeKey = [turn.placeKey, model.providerId, model.model, model.contextTokens].join();
    const toolBytes = Buffer.byteLength(JSON.stringify(tools));
    let plan: Plan = {
      model: model.model,
      system: systemText(turn.bot),
      toolNames: tools.map(({ name }) => name),
      unreachable: offer.unreachable,
      room: Math.min(roomOf(model, toolBytes), this.foundRooms.get(placeKey) ?? Infinity),
      images: model.readsImages ? 'all' : 'none',
    };

    // A maintainer's rule has no more rights than they have. The owner's has those of the bot's tools already.
    const authorIds = turn.bot.authorIds.filter((id) => id !== turn.bot.ownerUserId);

    const setbacks: Setback[] = [];
    for (let summaries = 0; ;) {
      try {
        // After a prompt that was too long, people have waited enough, and the older messages are only left out.
        const maySummarise = summaries < MOST_SUMMARIES && setbacks.every(({ blamesImages }) => blamesImages);
        const asked = await venue.withFacts(turn, { recipe: plan, tools }, async (facts) => {
          const older = maySummarise && summaryPrompt(facts, model.maxOutputTokens);
          return older
            ? this.summarise(turn, older, facts)
            : this.answer(turn, buildPrompt(facts), plan, setbacks, authorIds);
        });
        if (asked && setbacks.length > 0) this.foundRooms.set(placeKey, plan.room);
        if (asked) return asked;
        summaries++;
      } catch (error) {
        if (!(error instanceof Setback)) throw error;
        setbacks.push(error);
        plan = shorterPlan(plan, error, toolBytes);
      }
    }
  }

  private async answer(
    turn: Answering,
    built: BuiltPrompt,
    plan: Plan,
    setbacks: Setback[],
    authorIds: string[],
  ): Promise<Asked> {
    const { parts, omissions, size } = built;
    const last = setbacks.findLast(({ purpose, blamesImages }) => purpose === 'answer' && !blamesImages);
    const isHopeless = last && (setbacks.length > MOST_SHORTER_TRIES || size >= last.size);
    const standing = isHopeless ? last.outcome : undefined;
    if (standing instanceof ModelFailure) throw standing;

    const speakerIds = distinct([
      ...turn.run.speakerIds,
      ...authorIds,
      ...parts.flatMap((part) => part.speakerIds),
    ]);
    await turn.record({
      show: { status: 'thinking', publicText: cutTo(turn.textWith(''), MOST_TEXT) },
      store: { recipe: { ...plan, at: Date.now() }, speakerIds },
    });
    const reply = standing ?? (await this.call(turn, built, 'answer'));
    const readTokens = setbacks.find((setback) => setback.readTokens)?.readTokens;
    return {
      reply,
      sources: {
        all: parts.flatMap(({ sourceIds }) => sourceIds),
        ofCalls: sourcesOfCalls(built, reply.calls),
      },
      notes: [
        ...plan.unreachable.map(NOTES.unreachable),
        ...(readTokens ? [NOTES.promptCut(readTokens)] : []),
        ...(omissions.some(({ kind }) => kind === 'request_cut') ? [NOTES.requestCut] : []),
      ],
    };
  }

  /** Stores a summary, which inherits its sources' speakers and reader. A model that gives none must not block the place. */
  private async summarise(
    turn: Answering,
    built: BuiltPrompt & { covered: Part },
    { room, summary }: PromptFacts,
  ): Promise<undefined> {
    const { msgIndex: throughIndex, sourceIds, speakerIds, isPrivate } = built.covered;
    await turn.record({ show: { status: 'gathering_context' } });
    const ask = (tools: PromptTool[]): Promise<string> =>
      this.call(turn, { ...built, prompt: { ...built.prompt, tools } }, 'summary').then(
        ({ text, calls }) => (calls.length > 0 ? '' : text.trim()),
        (error: unknown) => {
          if (error instanceof ModelFailure && error.kind === 'content_filter') return '';
          throw error;
        },
      );
    // The tools are part of the cached beginning, but some models call one whatever they are told.
    const { tools } = built.prompt;
    const written = (await ask(tools)) || (tools.length > 0 ? await ask([]) : '');
    const text = cutToBytes(
      written || `${summary?.messages[0]?.text ?? ''}\n${NO_SUMMARY}`.trim(),
      Math.max(200, room * SHARES.summary * 0.8),
    );

    const readerId = isPrivate ? turn.run.requesterId : null;
    const entry = { kind: 'summary', round: 0, text, throughIndex, sourceIds, speakerIds, readerId } as const;
    await turn.record({ show: { status: 'gathering_context' }, store: { crashes: 0 } }, [entry]);
    return undefined;
  }

  /** One metered call, with its retries. Throws a `Setback` where a shorter prompt may do better. */
  private async call(turn: Answering, built: BuiltPrompt, purpose: Purpose): Promise<Reply> {
    const { run, signal } = turn;
    const { prompt } = built;
    const reply = await turn
      .call(() =>
        turn.stream((stream) =>
          this.client.reply({
            bot: botActor(turn.bot),
            tier: turn.tier,
            prompt,
            runId: run.id,
            signal,
            onText: purpose === 'answer' ? stream.add : undefined,
            onWait: async ({ reason: waitReason }) => {
              await stream.discard();
              const publicText = cutTo(turn.textWith(''), MOST_TEXT);
              await turn.record({ show: { status: 'queued', waitReason, publicText } });
            },
            mayRetry: () => !this.shutdown.begun,
          }),
        ),
      )
      .catch((error: unknown) => {
        throw mayBeTooLong(error) ? new Setback(built, purpose, error) : error;
      });
    if (wasCutByServer(prompt, reply)) throw new Setback(built, purpose, reply);
    return reply;
  }
}

function shorterPlan(plan: Plan, { size, blamesImages, readTokens }: Setback, toolBytes: number): Plan {
  if (blamesImages) return { ...plan, images: 'request' };
  const system = Buffer.byteLength(plan.system);
  const read = Math.max(readTokens ?? Infinity, SMALLEST_CONTEXT_TOKENS) * BYTES_PER_TOKEN - toolBytes;
  return { ...plan, room: Math.floor(Math.max(system + 1, Math.min(system + (size - system) / 2, read))) };
}

function roomOf({ contextTokens, maxOutputTokens }: ModelFacts, toolBytes: number): number {
  const inputBytes = (contextTokens - Math.min(maxOutputTokens, contextTokens / 2)) * BYTES_PER_TOKEN;
  // Tools that fill the context must end in the provider's refusal, not in an answer to a request cut to nothing.
  return Math.floor(Math.max(inputBytes - toolBytes, inputBytes / 4));
}

function mayBeTooLong(error: unknown): error is ModelFailure {
  if (!(error instanceof ModelFailure)) return false;
  return (
    error.kind === 'context' || (error.kind === 'lasting' && MAY_MEAN_TOO_LONG.includes(error.status ?? 0))
  );
}

/**
 * A local server cuts a prompt to its context without a word, and only its count of tokens tells. No tokeniser takes
 * much less than one for a word, or one for twelve characters.
 */
function wasCutByServer({ system, messages }: Prompt, { inputTokens = 0 }: Reply): boolean {
  const texts = [system, ...messages.map(({ text }) => text)];
  const characters = texts.reduce((sum, text) => sum + text.length, 0);
  if (inputTokens < 256 || characters / 5 < inputTokens + 256) return false;
  // Runs of one sign, such as indentation and rules, take very few.
  const plain = texts.map((text) => text.replace(/([^\p{L}\p{N}])\1+/gu, '$1'));
  const words = plain.reduce((sum, text) => sum + (text.match(/\s\S/g)?.length ?? 0), 0);
  const fewest = Math.max(
    Math.min(0.9 * words, characters / 5),
    plain.reduce((sum, text) => sum + text.length, 0) / 12,
  );
  return fewest > inputTokens + 256;
}
