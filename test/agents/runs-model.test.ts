import fc from 'fast-check';
import { openTask, readRun, readTask, runRequest, RUNS, startRun, TASKS } from '../support/agents';
import { Bot, newAdmin, Person } from '../support/cast';
import { apply, firstModel, hasRunEnded, hasTaskEnded, Model, Operation } from '../support/run-model';

let ada: Person, agent: Bot, dm: string;

beforeAll(async () => {
  ada = await newAdmin();
  agent = await ada.createBot('Agent');
  dm = await ada.openDm(agent);
});

// `sequence` is an offset from the present one, and `run` counts back from the latest. Operations that end
// everything are rare, so that histories get as far as review and rework.
const runBack = fc.constantFrom(0, 0, 0, 1);
const taskOffset = fc.constantFrom(0, 0, 0, 0, 1);
const record = (weight: number, fields: object) => ({
  weight,
  arbitrary: fc.record(fields as any) as fc.Arbitrary<Operation>,
});
const anOperation = fc.oneof(
  record(14, {
    kind: fc.constant('report'),
    run: runBack,
    status: fc.constantFrom('accepted', 'thinking', 'waiting_for_user', 'completed', 'completed', 'failed'),
    sequence: fc.constantFrom(-1, 0, 1, 1, 1, 3),
    public_text: fc.constantFrom('', 'One', ' One ', 'Два'),
    error_code: fc.constantFrom('', '', 'tool.failed'),
  }),
  record(6, { kind: fc.constant('startRun') }),
  record(5, {
    kind: fc.constant('act'),
    action: fc.constantFrom('update', 'update', 'complete', 'fail'),
    status: fc.constantFrom('open', 'in_progress', 'blocked', 'completed'),
    sequence: taskOffset,
  }),
  record(7, {
    kind: fc.constant('review'),
    decision: fc.constantFrom('reject', 'reject', 'reject', 'reject', 'accept', 'accept', 'close'),
    sequence: taskOffset,
  }),
  record(2, { kind: fc.constantFrom('cancelRun', 'stopRun', 'cancelTask'), run: runBack }),
);

function aim(operation: Operation, { runs, task }: Model): Operation {
  const run = Math.max(0, runs.length - 1 - ('run' in operation ? operation.run : 0));
  const base = operation.kind === 'report' ? runs[run].sequence : task.sequence;
  const sequence = Math.max(1, base + ('sequence' in operation ? operation.sequence : 0));
  return { ...operation, run, sequence } as Operation;
}

function send(operation: Operation, runs: any[], widget_id: string) {
  switch (operation.kind) {
    case 'report':
      return agent.request('PATCH', `${RUNS}/${runs[operation.run].id}`, operation);
    case 'cancelRun':
      return agent.request('POST', `${RUNS}/${runs[operation.run].id}/cancel`);
    case 'stopRun':
      return ada.request('POST', `/agent-runs/${runs[operation.run].id}/stop`);
    case 'startRun':
      return agent.request('POST', RUNS, runRequest(dm, { widget_id }));
    case 'cancelTask':
      return agent.request('POST', `${TASKS}/${widget_id}/cancel`);
    case 'act':
      return agent.request('PATCH', `${TASKS}/${widget_id}`, operation);
    case 'review':
      return ada.request('POST', `/tasks/${widget_id}/review`, {
        decision: operation.decision,
        sequence: operation.sequence,
      });
  }
}

function orders(indexes: number[]): number[][] {
  if (indexes.length === 0) return [[]];
  return indexes.flatMap((first) =>
    orders(indexes.filter((index) => index !== first)).map((rest) => [first, ...rest]),
  );
}

/** What each order of the operations would answer and leave behind. */
function outcomes(before: Model, operations: Operation[]) {
  return orders([...operations.keys()]).map((order) => {
    const model: Model = JSON.parse(JSON.stringify(before));
    const statuses: number[] = [];
    for (const index of order) statuses[index] = apply(model, operations[index]);
    return { statuses, model };
  });
}

const stateOf = ({ status, sequence, public_text, error_code }: any) => ({
  status,
  sequence,
  public_text,
  error_code,
});

/** Reads the task and its runs, and checks that they and the runs' messages agree. */
async function observe(runs: any[], widget_id: string): Promise<Model> {
  const task = await readTask(agent, { widget_id });
  expect([task.agent_run_id, task.closed_at !== null]).toEqual([runs.at(-1).id, hasTaskEnded(task)]);
  const states = runs.map(async ({ id, message_id }) => {
    const [run, message] = await Promise.all([readRun(agent, { id }), ada.get(`/messages/${message_id}`)]);
    const { status, sequence, error_code, is_terminal, completed_at } = run;
    expect([is_terminal, completed_at !== null]).toEqual([hasRunEnded(run), hasRunEnded(run)]);
    expect(message).toMatchObject({
      text: run.public_text || run.status_text,
      metadataJson: run.bot_metadata_json,
    });
    expect(JSON.parse(message.metadataJson).agent_run).toMatchObject({
      status,
      sequence,
      error_code,
      widget_id,
    });
    return stateOf(run);
  });
  return { runs: await Promise.all(states), task: stateOf(task) };
}

function expectNoWayBack(before: Model, after: Model) {
  const pairs = before.runs.map((run, index) => [run, after.runs[index], hasRunEnded(run)] as const);
  for (const [was, is, hadEnded] of [
    ...pairs,
    [before.task, after.task, hasTaskEnded(before.task)] as const,
  ]) {
    expect(is.sequence).toBeGreaterThanOrEqual(was.sequence);
    if (hadEnded) expect(is).toEqual(was);
  }
}

test.each([
  { name: 'one at a time', atOnce: 1, steps: 12 },
  { name: 'up to four at once', atOnce: 4, steps: 6 },
])('a task and its runs follow the model under random operations, $name', async ({ atOnce, steps }) => {
  const reached = new Set<string>();
  const histories = fc.array(fc.array(anOperation, { minLength: Math.ceil(atOnce / 2), maxLength: atOnce }), {
    minLength: steps,
    maxLength: steps,
  });
  await fc.assert(
    fc.asyncProperty(histories, async (history) => {
      const { widget_id } = await openTask(agent, dm);
      const runs = [await startRun(agent, dm, { widget_id })];
      let model = firstModel();
      for (const batch of history) {
        const operations = batch.map((operation) => aim(operation, model));
        const answers = await Promise.all(operations.map((operation) => send(operation, runs, widget_id)));
        const started = answers.filter(
          ({ status }, index) => status === 200 && operations[index].kind === 'startRun',
        );
        runs.push(...started.map(({ body }) => body.agent_run));

        const observed = await observe(runs, widget_id);
        const statuses = answers.map(({ status }) => status);
        expect(outcomes(model, operations)).toContainEqual({ statuses, model: observed });
        expectNoWayBack(model, observed);
        model = observed;
        reached.add(model.task.status).add(`${runs.length} runs`);
      }
    }),
    { seed: 20_260_524, numRuns: 25 },
  );
  // Races decide where a concurrent history goes, so only the sequential ones are sure to get everywhere.
  const everywhere = [
    'in_progress',
    'blocked',
    'completed',
    'rejected',
    'accepted',
    'cancelled',
    'closed',
    '2 runs',
  ];
  if (atOnce === 1) expect([...reached]).toEqual(expect.arrayContaining(everywhere));
});
