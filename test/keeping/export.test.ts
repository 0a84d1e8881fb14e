import { newAdmin, Person } from '../support/cast';
import { upload } from '../support/files';
import { seedHistory } from '../support/history';
import { times } from '../support/wait';

const exportOf = ({ server, headers }: Person, id: string) =>
  fetch(`${server.url}/api/v1/conversations/${id}/export`, { headers });

test('an export has one line for each message, oldest first, whatever its text', async () => {
  const ada = await newAdmin();
  const channel = await ada.createChannel('team', [await ada.addPerson('Bob')]);
  await seedHistory(
    ada,
    channel,
    times(450, () => 0),
  );
  const root = await ada.say(channel, 'Two\nlines, "quoted" \\ Привет 🚀\n{"id":1}');
  await ada.say(channel, 'A reply', { parentMessageId: root.id, fileIds: [await upload(ada, channel)] });
  await ada.delete(`/messages/${(await ada.say(channel, 'A slip')).id}`);

  const response = await exportOf(ada, channel);
  expect(response.headers.get('content-type')).toBe('application/x-ndjson; charset=utf-8');
  expect(response.headers.get('content-disposition')).toBe(
    `attachment; filename=conversation-${channel}.jsonl`,
  );
  const lines = (await response.text()).split('\n');
  expect(lines.pop()).toBe('');
  expect(lines.map((line) => JSON.parse(line))).toEqual((await ada.messages(channel)).reverse());
});

test('only a member exports, and an empty history is an empty file', async () => {
  const ada = await newAdmin();
  const bob = await ada.addPerson('Bob');
  const [open, closed] = [await bob.createChannel('open'), await bob.createChannel('closed', [], 'private')];
  expect(await ada.refusal('GET', `/conversations/${open}/export`)).toBe('403 forbidden');
  expect(await ada.refusal('GET', `/conversations/${closed}/export`)).toBe('404 not_found');
  expect(await (await exportOf(bob, closed)).text()).toBe('');
});
