import { Person } from '../../support/cast';
import { hostedBot } from '../../support/hosting';
import { ScriptedModel } from '../../support/models';
import { CountingToolServer } from '../../support/tool-server';
import { eventually, sleep } from '../../support/wait';
import { Callers } from './callers';

const ASK_EVERY_MS = 300;
/** Long enough for faults to strike in the middle of many calls. */
const TOOL_CALL_MS = 300;

/** Asks for the job's tool call when it is offered the tool, and otherwise ends the answer. */
export function hostedStep(tools: CountingToolServer, { body, lastText }: ScriptedModel['requests'][number]) {
  if (!body.tools || body.messages.at(-1)!.role === 'tool')
    return { text: 'That is all for this job.', delayMs: 30 };
  const job = Number(/job (\d+)\D*$/.exec(lastText)![1]);
  return { toolCalls: [{ name: tools.functionName('deploy'), input: { job } }], delayMs: 100 };
}

/** A person asks a hosted bot for numbered jobs, each a tool call, and approves three in four. */
export async function startHostedLoad(ada: Person, callers: Callers, tools: CountingToolServer) {
  const bot = await hostedBot(ada);
  await tools.give(ada, bot.id, { deploy: 'ask_every_time' });
  const channel = await ada.createChannel('jobs');
  await ada.post(`/conversations/${channel}/members`, { botId: bot.id });

  const triggerIds: string[] = [];
  callers.keepWriting(ASK_EVERY_MS, async (job) => {
    const text = `@Helper job ${job}`;
    triggerIds[job] = (
      await callers.post(ada, `/conversations/${channel}/messages`, { text }, `job-${job}`)
    ).id;
  });

  const [approved, calledWithoutLeave] = [new Set<number>(), [] as number[]];
  tools.tools.deploy.run = ({ job }) => {
    if (!approved.has(job)) calledWithoutLeave.push(job);
    return sleep(TOOL_CALL_MS, 'Deployed.');
  };
  callers.keepReading(ASK_EVERY_MS, async () => {
    for (const { id, toolCall } of (await callers.get(ada, '/approvals?status=pending')).data) {
      const { job } = toolCall.input;
      if (job % 4 > 0) approved.add(job);
      await callers.post(
        ada,
        `/approvals/${id}/decision`,
        { decision: approved.has(job) ? 'approve' : 'deny' },
        id,
      );
    }
  });

  async function verify(waitMs: number) {
    const runs = await endedRuns(ada, bot.id, triggerIds.length, waitMs);
    expect(runs.map(({ triggerMessageId }) => triggerMessageId).sort()).toEqual(triggerIds.toSorted());
    const answers = (await ada.messages(channel)).filter(
      ({ author, card }) => author.type === 'bot' && card?.type !== 'approval',
    );
    expect(answers.map(({ id }) => id).sort()).toEqual(runs.map(({ messageId }) => messageId).sort());

    const called: number[] = tools.calls.map(({ input }) => input.job);
    expect(called).toEqual([...new Set(called)]);
    expect(calledWithoutLeave).toEqual([]);
    let unknown = 0;
    for (const run of runs) {
      const [step, ...more] = await ada.list(`/agent-runs/${run.id}/steps`);
      const wasCalled = called.includes(triggerIds.indexOf(run.triggerMessageId));
      expect(more).toEqual([]);
      // What a person is told agrees with the tool server's own ledger.
      if (step?.status === 'unknown') unknown++;
      else expect({ step, wasCalled }).toEqual({ step, wasCalled: step?.status === 'completed' });
    }
    const failed = runs.filter(({ status }) => status !== 'completed').length;
    return `${runs.length} hosted runs (${failed} failed), ${called.length} tool calls, ${unknown} unknown outcomes`;
  }

  return { verify };
}

export function endedRuns(owner: Person, botId: string, count: number, waitMs: number) {
  return eventually(async () => {
    const runs = await sleep(500).then(() => owner.list(`/bots/${botId}/runs`));
    expect(runs.filter(({ isTerminal }) => !isTerminal)).toEqual([]);
    expect(runs).toHaveLength(count);
    return runs;
  }, waitMs);
}
