import { Injectable } from '@nestjs/common';
import { MOST_TEXT } from '../../../chat/messages/own-message.js';
import { Settings } from '../../../platform/config/settings.js';
import { Lease } from '../../../platform/leased-work/lease.js';
import { cutTo } from '../../../platform/text.js';
import { Answer } from '../../models/client/answer.js';
import { RunLifecycle } from '../../runs/run-lifecycle.js';
import { RunWatch } from '../../runs/run-watch.js';
import { MOST_STEPS } from '../../steps/steps.service.js';
import { OfferedTool, Toolbox } from '../../tools/toolbox.js';
import { HostedAnswer, Round } from '../hosted-answer.entity.js';
import { AnswerEnding } from './answer-ending.js';
import { failureOf, KEPT_FAILING, stepLimit } from './failures.js';
import { ModelStep } from './model-step.js';
import { pendingCallOf } from './pending-call.js';
import { ToolStep } from './tool-step.js';
import { RunEnded, Turn } from './turn.js';

/** A run whose turns keep throwing or crashing their node is given up, so that it cannot block its place for good. */
const MOST_ATTEMPTS = 8;

/**
 * A state machine over what is stored: it takes one step, a model call or a tool call, stores the result, and goes on.
 * After a crash a model call is made again. A tool call never is.
 */
@Injectable()
export class AgentLoop {
  constructor(
    private readonly lifecycle: RunLifecycle,
    private readonly runWatch: RunWatch,
    private readonly toolbox: Toolbox,
    private readonly model: ModelStep,
    private readonly tools: ToolStep,
    private readonly ending: AnswerEnding,
    private readonly settings: Settings,
  ) {}

  /** Returns when the run has ended or waits for a person. */
  async carryOn(lease: Lease, answer: HostedAnswer): Promise<void> {
    const ended = new AbortController();
    const turn = new Turn(answer, AbortSignal.any([lease.signal, ended.signal]), lease, this.lifecycle);
    try {
      if (lease.attempt > MOST_ATTEMPTS) return await this.ending.fail(turn, KEPT_FAILING);
      await this.runWatch.during(answer.id, ended, new RunEnded(), () => this.takeSteps(turn));
    } catch (error) {
      if (error instanceof RunEnded || ended.signal.aborted) return;
      const failure = failureOf(error);
      if (!failure) throw error;
      await this.ending.fail(turn, failure).catch((late: unknown) => {
        if (!(late instanceof RunEnded)) throw late;
      });
    }
  }

  private async takeSteps(turn: Turn): Promise<void> {
    await turn.write((_tx, answer, { run }) => ({
      show: { status: pendingCallOf(answer) ? run.status : 'thinking' },
    }));
    for (;;) {
      turn.signal.throwIfAborted();
      const offer = await this.toolbox.offer(turn.bot, turn.signal);
      if (pendingCallOf(turn.answer)) {
        if ((await this.tools.take(turn, offer.tools)) === 'waiting') return;
        continue;
      }
      const reply = await this.model.ask(turn, offer);
      if (reply.toolCalls.length === 0) return this.ending.complete(turn, reply, offer.unreachable);
      const limit = this.limitPassedBy(turn.answer, reply);
      if (limit) return this.ending.fail(turn, stepLimit(limit));
      await turn.write((_tx, answer) => {
        answer.rounds.push(roundOf(reply, offer.tools));
        return { show: { status: 'using_tool', publicText: cutTo(reply.text.trim(), MOST_TEXT) } };
      });
    }
  }

  /** Tools whose results no model call could read are not run. */
  private limitPassedBy({ rounds }: HostedAnswer, { toolCalls }: Answer): string | undefined {
    const { hostedModelCalls } = this.settings;
    if (rounds.length + 1 >= hostedModelCalls) return `${hostedModelCalls} model calls`;
    const calls = rounds.reduce((sum, round) => sum + round.calls.length, toolCalls.length);
    return calls > MOST_STEPS ? `${MOST_STEPS} tool calls` : undefined;
  }
}

function roundOf({ text, toolCalls }: Answer, offered: OfferedTool[]): Round {
  const calls = toolCalls.map((request) => {
    const tool = offered.find(({ functionName }) => functionName === request.function.name);
    return { request, tool: tool && { serverId: tool.serverId, name: tool.name } };
  });
  return { text, calls };
}
