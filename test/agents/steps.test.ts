import { RUNS, startRun, updateRun } from '../support/agents';
import { Bot, newAdmin, Person } from '../support/cast';
import { times } from '../support/wait';

let owner: Person, asker: Person, onlooker: Person, agent: Bot, run: any;

beforeEach(async () => {
  onlooker = await newAdmin();
  [owner, asker] = [await onlooker.addPerson('Olga'), await onlooker.addPerson('Arne')];
  agent = await owner.createBot('Agent');
  const channel = await onlooker.createChannel('ops', [asker, agent]);
  run = await startRun(agent, channel, { trigger_message_id: (await asker.say(channel, 'Look')).id });
});

const pathOf = (id: string) => `${RUNS}/${run.id}/steps/${id}`;
const stepsAs = (person: Person) => person.list(`/agent-runs/${run.id}/steps`);

test('everyone there sees the steps live, but only the requester and the owner their data', async () => {
  const stream = await onlooker.stream('/stream');
  await agent.put(pathOf('read'), { title: 'Read the log', status: 'running', input: 'build 7' });
  await agent.put(pathOf('fix'), { title: 'Mend it', status: 'running' });
  await agent.put(pathOf('read'), { title: 'Read the log', status: 'completed', output: 'A typo' });
  expect(await stream.frame(({ event }) => event === 'steps.updated')).toMatchObject({
    steps: { id: run.id },
  });

  const read = { id: 'read', status: 'completed', endedAt: expect.any(String), approvalId: null };
  const fix = { id: 'fix', status: 'running', endedAt: null };
  for (const person of [owner, asker])
    expect(await stepsAs(person)).toMatchObject([{ ...read, input: 'build 7', output: 'A typo' }, fix]);
  expect(await stepsAs(onlooker)).toMatchObject([{ ...read, input: null, output: null }, fix]);
  expect(await (await onlooker.addPerson('Sam')).status('GET', `/agent-runs/${run.id}/steps`)).toBe(403);
});

test("a run's end leaves no step running, and deleting its message erases them", async () => {
  await agent.put(pathOf('a'), { title: 'Deploy', status: 'running' });
  await updateRun(agent, run, { status: 'failed', sequence: 2 });
  expect(await stepsAs(owner)).toMatchObject([{ status: 'unknown', endedAt: expect.any(String) }]);
  expect(await agent.refusal('PUT', pathOf('a'), { title: 'Deploy', status: 'completed' })).toBe(
    '409 conflict',
  );
  await onlooker.delete(`/messages/${run.message_id}`);
  expect(await stepsAs(owner)).toEqual([]);
});

test('a run has at most 200 steps, which can still be changed', async () => {
  const step = { title: 'Step', status: 'running' };
  for (const path of times(200, (index) => pathOf(`s${index}`))) await agent.put(path, step);
  expect(await agent.refusal('PUT', pathOf('one-more'), step)).toBe('409 limit_reached');
  expect(await agent.status('PUT', pathOf('s0'), { ...step, status: 'completed' })).toBe(200);
  expect(await stepsAs(owner)).toHaveLength(200);
});
