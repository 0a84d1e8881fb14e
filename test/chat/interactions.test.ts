import fc from 'fast-check';
import { Bot, newAdmin, Person } from '../support/cast';
import { tally } from '../support/client';
import { times } from '../support/wait';

const blocksOf = (...elements: object[]) =>
  JSON.stringify({ version: 1, blocks: [{ type: 'actions', elements }] });
const OPTIONS = [
  { label: 'Staging', value: 'staging' },
  { label: 'Production', value: 'production' },
];
const CONTROLS = blocksOf(
  { type: 'button', action_id: 'go', label: 'Go', value: 'v1' },
  { type: 'button', action_id: 'vote', label: 'Yes', value: 'yes' },
  { type: 'button', action_id: 'vote', label: 'No', value: 'no' },
  { type: 'select', action_id: 'where', options: OPTIONS },
);
const FORM = {
  title: 'Deploy',
  callback_id: 'deploy:api',
  fields: [
    { name: 'where', label: 'Where', type: 'select', required: true, options: OPTIONS },
    { name: 'why', label: 'Why', type: 'textarea', required: true },
    { name: 'notify', label: 'Notify', type: 'checkbox' },
    { name: 'constructor', label: 'Built by' },
  ],
};
const FILLED = { where: 'staging', why: 'Потому что 🚀', notify: false };

let ada: Person, bob: Person, ship: Bot, channel: string, message: string;

const click = async (body: object = { actionId: 'go' }, on = message): Promise<string> =>
  (await bob.post(`/messages/${on}/interactions`, body)).id;
const respond = (id: string, body: object, bot = ship) =>
  bot.request('POST', `/bot/interactions/${id}/respond`, body);
const submit = (id: string, values: object, person = bob) =>
  person.request('POST', `/interactions/${id}/submit`, { values });
const makeOld = (id: string, column: string) =>
  ada.server.sql(`UPDATE interactions SET ${column} = now() - interval '1 second' WHERE id = $1`, [id]);

async function openForm() {
  const id = await click();
  await ship.post(`/bot/interactions/${id}/respond`, { open_modal: FORM });
  await ship.newEvents();
  return id;
}

beforeEach(async () => {
  ada = await newAdmin();
  bob = await ada.addPerson('Bob');
  ship = await ada.createBot('Ship', { eventTypes: [] });
  channel = await ada.createChannel('team', [bob, ship]);
  message = await ship.say(channel, 'Deploy?', { metadata_json: CONTROLS });
});

describe('a click', () => {
  test("reaches the message's bot alone, with the value that the message holds", async () => {
    const bystander = await ada.createBot('Bystander');
    await bystander.join(channel);
    const id = await click();
    await click({ actionId: 'vote', value: 'no' });
    await click({ actionId: 'where', value: 'production' });

    const [button, ...others] = await ship.newEvents();
    const { expiresAt, ...view } = await bob.get(`/interactions/${id}`);
    expect(button.type).toBe('INTERACTION');
    expect(button.data).toEqual({
      interaction_id: id,
      type: 'button.click',
      action_id: 'go',
      value: 'v1',
      callback_id: '',
      values: {},
      user_id: bob.id,
      message_id: message,
      conversation_id: channel,
      expires_at: expiresAt,
    });
    expect(Math.round((Date.parse(expiresAt) - Date.now()) / 60_000)).toBe(15);
    expect(view).toMatchObject({ botId: ship.id, messageId: message, status: 'pending', outcome: null });
    expect(others.map(({ data }) => [data.type, data.value])).toEqual([
      ['button.click', 'no'],
      ['select.change', 'production'],
    ]);
    expect(await bystander.newEvents()).toEqual([]);
  });

  test('on something that the message does not offer is refused', async () => {
    const refusedField = async (body: object, on = message) =>
      (await bob.request('POST', `/messages/${on}/interactions`, body)).body.error.details[0].field;

    expect(await refusedField({ actionId: 'delete-everything' })).toBe('actionId');
    expect(await refusedField({ actionId: 'go', value: 'v2' })).toBe('value');
    expect(await refusedField({ actionId: 'vote' })).toBe('value');
    expect(await refusedField({ actionId: 'where' })).toBe('value');
    expect(await refusedField({ actionId: 'where', value: 'yes' })).toBe('value');
    expect(await refusedField({ actionId: 'go' }, (await ada.say(channel, 'plain')).id)).toBe('actionId');

    const unstorable = blocksOf({ type: 'button', action_id: 'go', label: 'Go', value: 'a\0b' });
    const sent = await ship.post('/bot/messages', { conversation_id: channel, metadata_json: unstorable });
    expect(sent.warnings).toEqual([expect.stringContaining('invalid value')]);
    expect(await refusedField({ actionId: 'go' }, sent.message_id)).toBe('actionId');

    await ship.patch(`/bot/messages/${message}`, { content: 'Too late' });
    expect(await refusedField({ actionId: 'go' })).toBe('actionId');
    expect(await ship.newEvents()).toEqual([]);
  });

  test('by a non-member is refused', async () => {
    const [outsider, stranger] = [await ada.addPerson('Outsider'), await newAdmin()];
    const secret = await ship.say(await ada.createChannel('secret', [ship], 'private'), 'x', {
      metadata_json: CONTROLS,
    });
    const status = (person: Person, on: string) =>
      person.status('POST', `/messages/${on}/interactions`, { actionId: 'go' });

    expect([
      await status(outsider, message),
      await status(outsider, secret),
      await status(stranger, message),
    ]).toEqual([403, 404, 404]);
    expect(await ship.newEvents()).toEqual([]);
  });

  test('is refused when no bot could hear it', async () => {
    const status = () => bob.status('POST', `/messages/${message}/interactions`, { actionId: 'go' });
    await ada.patch(`/admin/bots/${ship.id}`, { isActive: false });
    expect(await status()).toBe(409);
    await ada.patch(`/admin/bots/${ship.id}`, { isActive: true });
    await ada.delete(`/conversations/${channel}/members/${ship.id}`);
    expect(await status()).toBe(409);
    await ada.delete(`/messages/${message}`);
    expect(await status()).toBe(404);
  });

  test('repeated with its key makes one event', async () => {
    const send = () =>
      bob.post(`/messages/${message}/interactions`, { actionId: 'go' }, { 'idempotency-key': 'k' });
    expect(new Set((await Promise.all(times(5, send))).map(({ id }) => id)).size).toBe(1);
    expect(await ship.newEvents()).toHaveLength(1);
  });
});

describe('an answer', () => {
  test('replaces the clicked message', async () => {
    const { body } = await respond(await click(), {
      update_message: { text: 'Approved', metadata_json: '' },
    });
    expect(body).toEqual({ ok: true, outcome: 'update_message' });
    expect(await ada.get(`/messages/${message}`)).toMatchObject({ text: 'Approved', metadataJson: null });
  });

  test("sends a message into the clicked message's thread, if it has one", async () => {
    const inThread = await ship.say(channel, 'Sure?', { thread_id: message, metadata_json: CONTROLS });
    await respond(await click(), { send_message: { text: 'top' } });
    const { body } = await respond(await click(undefined, inThread), {
      send_message: { text: 'threaded', metadata_json: '{"blocks":[{"type":"map"}]}' },
    });

    expect(body.warnings).toEqual([expect.stringContaining('"map"')]);
    expect((await ada.messages(channel)).slice(0, 2)).toMatchObject([
      { text: 'threaded', parentMessageId: message, author: { id: ship.id } },
      { text: 'top', parentMessageId: null },
    ]);
  });

  test('may carry the empty values of a typed client', async () => {
    const unused = {
      update_message: null,
      send_message: null,
      ephemeral_text: '',
      open_modal: null,
      noop: false,
    };
    expect((await respond(await click(), { ...unused, noop: true })).body.outcome).toBe('noop');
    expect((await respond(await click(), { ...unused, ephemeral_text: 'x' })).body.outcome).toBe(
      'ephemeral_text',
    );
  });

  test.each([
    ['ephemeral text', { ephemeral_text: 'for Bob' }, { ephemeralText: 'for Bob' }],
    ['a modal', { open_modal: { title: 'for Bob', fields: [] } }, { modal: { title: 'for Bob' } }],
  ])('with %s is seen only by the person who clicked', async (_name, body, seen) => {
    const [adaStream, bobStream] = [await ada.stream('/stream'), await bob.stream('/stream')];
    const id = await click();
    await respond(id, body);
    const later = await ship.say(channel, 'later');

    const { interaction } = await bobStream.frame(({ event }) => event === 'interaction.answered');
    expect(interaction).toMatchObject({ id, status: 'answered', ...seen });
    expect(await bob.get(`/interactions/${id}`)).toEqual(interaction);

    await adaStream.frame((frame) => frame.message?.id === later);
    expect(adaStream.raw + JSON.stringify(await ada.messages(channel))).not.toContain('for Bob');
    expect([await ada.status('GET', `/interactions/${id}`), (await submit(id, {}, ada)).status]).toEqual([
      404, 404,
    ]);

    await bob.delete(`/conversations/${channel}/members/${bob.id}`);
    expect(await bob.status('GET', `/interactions/${id}`)).toBe(404);
  });

  test('wins once among concurrent ones', async () => {
    const id = await click();
    const before = (await ada.messages(channel)).length;
    const answers = await Promise.all(times(12, () => respond(id, { send_message: { text: 'Started' } })));

    expect(tally(answers)).toEqual({ 200: 1, 409: 11 });
    expect(await ada.messages(channel)).toHaveLength(before + 1);
  });

  test('that is refused leaves the interaction open', async () => {
    const id = await click();
    const field = { name: 'a', label: 'A' };
    const refusals: [object, string][] = [
      [{}, 'exactly one'],
      [{ noop: false }, 'exactly one'],
      [{ noop: true, ephemeral_text: 'x' }, 'exactly one'],
      [{ send_message: { text: '' } }, 'send_message.text'],
      [{ send_message: { text: 'x'.repeat(16_001) } }, 'send_message.text'],
      [{ update_message: { text: 'x', metadata_json: '{' } }, 'update_message.metadata_json'],
      [{ ephemeral_text: 'a\0b' }, 'ephemeral_text'],
      [{ open_modal: { fields: [] } }, 'open_modal.title'],
      [{ open_modal: { title: 'T', fields: [field, field] } }, 'open_modal.fields[1].name'],
      [
        { open_modal: { title: 'T', fields: [{ ...field, type: 'select' }] } },
        'open_modal.fields[0].options',
      ],
      [{ open_modal: { title: 'T', fields: [{ ...field, type: 'date' }] } }, 'open_modal.fields[0].type'],
    ];
    for (const [body, named] of refusals)
      expect((await respond(id, body)).body).toEqual({
        code: 'invalid_request',
        error: expect.stringContaining(named),
      });
    expect((await respond(id, { noop: true }, await ada.createBot('Other'))).status).toBe(404);

    await ada.delete(`/messages/${message}`);
    expect((await respond(id, { update_message: { text: 'back' } })).status).toBe(404);
    expect((await respond(id, { noop: true })).status).toBe(200);
  });

  test('is refused when it is late, or when the bot was removed', async () => {
    const [old, fresh] = [await click(), await click()];
    await makeOld(old, 'expires_at');
    expect((await respond(old, { noop: true })).status).toBe(410);

    await ada.delete(`/conversations/${channel}/members/${ship.id}`);
    for (const body of [
      { send_message: { text: 'x' } },
      { update_message: { text: 'x' } },
      { ephemeral_text: 'x' },
    ])
      expect((await respond(fresh, body)).status).toBe(403);
  });
});

describe('a modal', () => {
  test('is submitted once, and its answer can update the clicked message', async () => {
    const id = await openForm();
    expect((await bob.get(`/interactions/${id}`)).modal).toMatchObject({
      callbackId: 'deploy:api',
      submitLabel: null,
      fields: [
        { required: true, options: OPTIONS },
        { type: 'textarea' },
        { type: 'checkbox' },
        { type: 'text', required: false, options: [] },
      ],
    });
    const answers = await Promise.all(times(6, () => submit(id, FILLED)));
    expect(tally(answers)).toEqual({ 201: 1, 409: 5 });

    const events = await ship.newEvents();
    expect(events).toMatchObject([
      { data: { type: 'modal.submit', callback_id: 'deploy:api', message_id: message } },
    ]);
    expect(events[0].data.values).toEqual(FILLED);
    await respond(events[0].data.interaction_id, { update_message: { text: 'Deployed' } });
    expect((await ada.get(`/messages/${message}`)).text).toBe('Deployed');
  });

  test('takes only values that fit its fields', async () => {
    const id = await openForm();
    const mistakes = [
      { where: 'moon' },
      { where: null },
      { why: ' ' },
      { why: 5 },
      { why: '\ud800' },
      { notify: 'yes' },
      { extra: 'x' },
    ];
    for (const mistake of mistakes) {
      const { body } = await submit(id, { ...FILLED, ...mistake });
      expect(body.error.details[0].field).toBe(`values.${Object.keys(mistake)[0]}`);
    }
    expect(await ship.newEvents()).toEqual([]);
    expect((await submit(id, FILLED)).status).toBe(201);
  });

  test('hands any values to the bot unchanged, or refuses them with 400', async () => {
    const value = fc.oneof(
      fc.string({ unit: 'grapheme' }),
      fc.constantFrom('\0', '\udc00', '"\\', true, 1, [], {}),
    );
    await fc.assert(
      fc.asyncProperty(fc.record({ why: value, constructor: fc.string() }), async (given) => {
        const values = { ...FILLED, ...given };
        const { status } = await submit(await openForm(), values);
        expect([201, 400]).toContain(status);
        expect((await ship.newEvents()).map(({ data }) => data.values)).toEqual(
          status === 201 ? [values] : [],
        );
      }),
      { seed: 4, numRuns: 20 },
    );
  });

  test('outlives the click that opened it, but not its own time', async () => {
    const [late, old] = [await openForm(), await openForm()];
    await makeOld(late, 'expires_at');
    await makeOld(old, 'modal_expires_at');
    expect([(await submit(late, FILLED)).status, (await submit(old, FILLED)).status]).toEqual([201, 410]);
    expect((await submit(await click(), {})).status).toBe(409);
  });

  test('chains five deep', async () => {
    const open_modal = { title: 'Next step', fields: [] };
    let id = await click();
    for (let depth = 1; depth <= 5; depth++) {
      expect((await respond(id, { open_modal })).body.outcome).toBe('open_modal');
      id = (await submit(id, {})).body.id;
    }
    expect((await respond(id, { open_modal })).body.error).toContain('more than 5 modals');
    expect((await respond(id, { ephemeral_text: 'Done' })).status).toBe(200);
  });
});
