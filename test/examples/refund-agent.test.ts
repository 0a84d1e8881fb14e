import { newAdmin } from '../support/cast';
import { startExample } from '../support/examples';
import { eventually } from '../support/wait';

test('refund-agent refunds only the order that a person approves', async () => {
  const ada = await newAdmin();
  const agent = await ada.createBot('Refunds');
  const dm = await ada.openDm(agent);
  const program = await startExample('refund-agent', agent);
  await ada.say(dm, 'Refund order 1');
  await ada.say(dm, 'Refund order 2');

  for (const [order, decision, answer] of [
    [2, 'approve', 'Order 2 is refunded.'],
    [1, 'deny', 'Order 1 is not refunded: the request was denied.'],
  ]) {
    const { id } = await eventually(async () =>
      (await ada.list('/approvals')).find(({ title }) => title === `Refund order ${order}?`),
    );
    await ada.post(`/approvals/${id}/decision`, { decision });
    await eventually(async () => (await ada.messages(dm)).some(({ text }) => text === answer));
  }
  expect(program.stdout.match(/Refunding.*/g)).toEqual(['Refunding order 2']);
});
