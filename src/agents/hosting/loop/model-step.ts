import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { botActor } from '../../../platform/actor.js';
import { Answer } from '../../models/client/answer.js';
import { FunctionTool, Prompt } from '../../models/client/chat.js';
import { ModelClient } from '../../models/client/model-client.js';
import { ModelFailure } from '../../models/client/model-failure.js';
import { ProgressQueue } from '../../runs/progress-queue.js';
import { Offer, OfferedTool } from '../../tools/toolbox.js';
import { buildPrompt, PromptFacts, sizeOf } from '../prompt/build-prompt.js';
import { PromptLoader } from '../prompt/prompt-loader.js';
import { StreamedText } from './streamed-text.js';
import { Turn } from './turn.js';

const RETRY_FOR_MS = 60_000;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 8000;

/** Asks the model for its next reply, and shows the text as it comes. */
@Injectable()
export class ModelStep {
  constructor(
    private readonly client: ModelClient,
    private readonly prompts: PromptLoader,
    private readonly progress: ProgressQueue,
  ) {}

  async ask(turn: Turn, offer: Offer): Promise<Answer> {
    const facts = await this.prompts.load(turn, await this.client.modelOf(turn.bot), offer);
    const tools = offer.tools.length > 0 ? offer.tools.map(asFunction) : undefined;
    const messages = buildPrompt(facts);
    try {
      return await this.persist(turn, { messages, tools });
    } catch (error) {
      const smaller = error instanceof ModelFailure && secondTry(error, facts, sizeOf(messages));
      if (!smaller) throw error;
      return this.persist(turn, { messages: buildPrompt(smaller), tools });
    }
  }

  /** Tries a passing failure again, for a minute from the first. */
  private async persist(turn: Turn, prompt: Prompt): Promise<Answer> {
    let deadline: number | undefined;
    for (let backoffMs = FIRST_WAIT_MS; ; backoffMs = Math.min(2 * backoffMs, LONGEST_WAIT_MS)) {
      try {
        return await this.stream(turn, prompt);
      } catch (error) {
        if (!(error instanceof ModelFailure) || error.kind !== 'passing') throw error;
        deadline ??= performance.now() + RETRY_FOR_MS;
        const waitMs = Math.max(backoffMs, (error.retryAfterSeconds ?? 0) * 1000);
        if (performance.now() + waitMs > deadline) throw error;
        await turn.write(() => ({ show: { status: 'queued', publicText: '' } }));
        await sleep(waitMs, undefined, { signal: turn.signal });
      }
    }
  }

  private async stream(turn: Turn, prompt: Prompt): Promise<Answer> {
    const text = new StreamedText(turn, this.progress);
    try {
      return await this.client.answer(
        { bot: botActor(turn.bot), prompt, runId: turn.answer.id, signal: turn.signal },
        text.add,
      );
    } finally {
      await text.end();
    }
  }
}

/** What to send once more after a refusal that the prompt itself may have caused. */
function secondTry({ kind }: ModelFailure, facts: PromptFacts, sentSize: number): PromptFacts | undefined {
  // Only the provider can count its model's tokens, and the tier's context size may be set too high.
  if (kind === 'context') return { ...facts, room: sentSize / 2 };
  // One image that the provider cannot read would otherwise fail every later answer in its thread.
  if (kind !== 'lasting' || !facts.history.some(({ images }) => images.length > 0)) return undefined;
  return { ...facts, history: facts.history.map((earlier) => ({ ...earlier, images: [] })) };
}

function asFunction({ functionName: name, description, inputSchema: parameters }: OfferedTool): FunctionTool {
  return { type: 'function', function: { name, description, parameters } };
}
