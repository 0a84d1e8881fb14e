import { readRun, startRun, updateRun } from '../support/agents';
import { newAdmin } from '../support/cast';

test('a stopped run names who stopped it, and keeps its partial answer for its conversation until deleted', async () => {
  const ada = await newAdmin();
  const owner = await ada.addPerson('Bob');
  const agent = await owner.createBot();
  const channel = await ada.createChannel('ops', [agent]);
  const run = await startRun(agent, channel);
  const path = `/agent-runs/${run.id}`;
  await updateRun(agent, run, { status: 'writing', sequence: 2, public_text: 'The first half' });

  await ada.post(`${path}/stop`);

  const stopped = await ada.get(path);
  expect(stopped).toMatchObject({ stoppedByUserId: ada.id, partialText: 'The first half' });
  expect(await owner.get(path)).toMatchObject({ stoppedByUserId: ada.id, partialText: null });
  expect((await readRun(agent, run)).public_text).toBe('');

  await ada.delete(`/messages/${stopped.messageId}`);
  expect((await ada.get(path)).partialText).toBeNull();
});
