import { actOnTask, openTask, startRun } from '../support/agents';
import { Bot, newAdmin, Person } from '../support/cast';
import { newestDelivery, Receiver, reply } from '../support/receiver';

let ada: Person, agent: Bot, dm: string, receiver: Receiver;

// It subscribes to nothing: what people decide about its own work reaches it all the same.
beforeEach(async () => {
  ada = await newAdmin();
  agent = await ada.createBot('Agent', { eventTypes: [] });
  dm = await ada.openDm(agent);
  receiver = await Receiver.of(ada, agent);
});

async function expectDelivery(event_type: string, data: object, position = 0) {
  const request = await receiver.request(position);
  expect(receiver.verifies(request)).toBe(true);
  expect(request.event).toMatchObject({ event_type, conversation_id: dm, actor_user_id: ada.id, data });
}

test('Stop arrives', async () => {
  const run = await startRun(agent, dm);
  await ada.post(`/agent-runs/${run.id}/stop`);
  await expectDelivery('AGENT_RUN_STOPPED', { run_id: run.id, status: 'cancelled' });
});

test.each([
  ['accept', 'accepted'],
  ['reject', 'rejected'],
])('a review that says %s arrives with its comment', async (decision, status) => {
  const task = await openTask(agent, dm);
  await actOnTask(agent, task, { action: 'complete', sequence: 1 });
  await ada.post(`/tasks/${task.widget_id}/review`, { decision, sequence: 2, comment: 'Read it all' });
  await expectDelivery('TASK_REVIEWED', { widget_id: task.widget_id, status, comment: 'Read it all' });
});

test.each([
  ['approve', 'approved'],
  ['deny', 'denied'],
])('a decision to %s arrives, again if the receiver was down', async (decision, status) => {
  receiver.respond = reply(503, undefined, { 'retry-after': '3600' });
  const { approval } = await agent.post('/bot/approvals', { conversation_id: dm, title: 'Restart?' });
  await ada.post(`/approvals/${approval.id}/decision`, { decision, comment: 'Because' });
  const { id } = await newestDelivery(ada, agent, { attempts: 1, responseStatus: 503 });

  receiver.respond = reply(200);
  await ada.post(`/bots/${agent.id}/deliveries/${id}/retry`);
  await expectDelivery('APPROVAL_DECIDED', { approval_id: approval.id, status, comment: 'Because' }, 1);
  expect(receiver.received[1].event.event_id).toBe(receiver.received[0].event.event_id);
});
