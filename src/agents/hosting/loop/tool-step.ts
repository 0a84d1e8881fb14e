import { Injectable } from '@nestjs/common';
import { MOST_ATTACHMENTS } from '../../../chat/files/file.dto.js';
import { MOST_TEXT } from '../../../chat/messages/own-message.js';
import { cutTo } from '../../../platform/text.js';
import { StepStatus } from '../../steps/step.entity.js';
import { StepsService } from '../../steps/steps.service.js';
import { OfferedTool, Toolbox } from '../../tools/toolbox.js';
import { PendingCall, pendingCallOf } from './pending-call.js';
import { NOT_ALLOWED, ToolGate } from './tool-gate.js';
import { readToolInput } from './tool-input.js';
import { Turn } from './turn.js';

interface Outcome {
  status: StepStatus;
  output: string;
  summary?: string;
  fileId?: string;
}

const LOST: Outcome = {
  status: 'unknown',
  output:
    'The call was begun, but its result was lost when the server restarted. It may or may not have taken effect, and it was not repeated.',
};

const failed = (cause: string): Outcome => ({ status: 'failed', output: `The call was not made: ${cause}.` });

/** Takes a run's next tool call one step on. The call is recorded before it is made, so it is made at most once. */
@Injectable()
export class ToolStep {
  constructor(
    private readonly toolbox: Toolbox,
    private readonly gate: ToolGate,
    private readonly steps: StepsService,
  ) {}

  async take(turn: Turn, offered: OfferedTool[]): Promise<'waiting' | 'done'> {
    const { call, step } = pendingCallOf(turn.answer) as PendingCall;
    if (call.hasBegun) return this.finish(turn, LOST);
    if (!call.tool) return this.finish(turn, NOT_ALLOWED);
    const read = readToolInput(call.request.function.arguments);
    if ('problem' in read) return this.finish(turn, failed(`its arguments are wrong: ${read.problem}`));
    const tool = offered.find(
      ({ serverId, name }) => serverId === call.tool?.serverId && name === call.tool?.name,
    );
    const problem = tool && (await this.toolbox.problemWith(tool, read.input));
    if (problem) return this.finish(turn, failed(`its arguments are wrong: ${problem}`), read.json);

    const { verdict } = await turn.write(async (tx, answer, { bot }) => {
      const { call } = pendingCallOf(answer) as PendingCall;
      // A step that waited has its input already, unless deleting the approval's card has erased it.
      const input = call.approvalId ? undefined : read.json;
      const verdict = await this.gate.judge(tx, bot, answer, call, {
        name: step.title,
        inputJson: read.json,
      });
      if (verdict === 'waiting') answer.lane = answer.id;
      call.hasBegun = verdict === 'allowed' && tool !== undefined;
      await this.steps.put(tx, answer, {
        ...step,
        status: 'running',
        input,
        approvalId: call.approvalId,
      });
      return {
        verdict,
        show: { status: verdict === 'waiting' ? 'waiting_for_user' : 'using_tool' } as const,
      };
    });
    if (verdict === 'waiting') return verdict;
    if (verdict !== 'allowed') return this.finish(turn, verdict);
    if (!tool) return this.finish(turn, failed('its server cannot be reached'));

    const { id: runId, conversationId } = turn.answer;
    return this.finish(
      turn,
      await this.toolbox.call(tool, read.input, {
        bot: turn.bot,
        conversationId,
        runId,
        signal: turn.signal,
      }),
    );
  }

  private async finish(
    turn: Turn,
    { status, output, summary, fileId }: Outcome,
    input?: string,
  ): Promise<'done'> {
    await turn.write(async (tx, answer) => {
      const { call, step } = pendingCallOf(answer) as PendingCall;
      const isTooMany = fileId !== undefined && answer.fileIds.length >= MOST_ATTACHMENTS;
      if (fileId && !isTooMany) answer.fileIds.push(fileId);
      call.result = isTooMany
        ? `The file was not attached: an answer may have ${MOST_ATTACHMENTS}.`
        : cutTo(output, MOST_TEXT);
      await this.steps.put(tx, answer, {
        ...step,
        status: isTooMany ? 'failed' : status,
        input,
        output: summary ?? call.result,
      });
      return { show: { status: pendingCallOf(answer) ? 'using_tool' : 'thinking' } };
    });
    return 'done';
  }
}
