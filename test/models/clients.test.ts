import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { generateText, jsonSchema, stepCountIs, streamText, tool } from 'ai';
import OpenAI from 'openai';
import { Bot, newAdmin, Person } from '../support/cast';
import { HELLO, ScriptedModel, useModel } from '../support/models';

const CITY = { type: 'object', properties: { city: { type: 'string' } } } as const;
const ASKS_WEATHER = { toolCalls: [{ id: 'call_1', name: 'weather', input: { city: 'Oslo' } }] };
const RESULT = { role: 'tool', tool_call_id: 'call_1', content: 'Snow in Oslo' };

let ada: Person, agent: Bot, model: ScriptedModel, settings: { baseURL: string; apiKey: string };

beforeEach(async () => {
  ada = await newAdmin();
  agent = await ada.createBot('Agent', { modelAccess: true });
  model = await useModel(ada);
  settings = { baseURL: `${ada.server.url}/openai/v1`, apiKey: agent.token };
});

const capAtNothing = () => ada.patch(`/bots/${agent.id}`, { maxSpendMicroCents: 0 });

describe('the openai package', () => {
  const completions = () => new OpenAI(settings).chat.completions;
  const ask = { model: 'gpt-4o', messages: HELLO };

  test('gets whole and streamed answers, and the list of models', async () => {
    model.always('Hi there');
    expect((await completions().create(ask)).choices[0].message.content).toBe('Hi there');
    expect(await completions().stream(ask).finalContent()).toBe('Hi there');
    expect((await new OpenAI(settings).models.list()).data).toContainEqual(
      expect.objectContaining({ id: 'balanced' }),
    );
  });

  test.each([false, true])('runs tools (stream: %s)', async (stream) => {
    model.next(ASKS_WEATHER, 'Take a coat');
    const weather = { name: 'weather', description: 'Weather', parameters: CITY, parse: JSON.parse };
    const tools = [
      { type: 'function', function: { ...weather, function: ({ city }: any) => `Snow in ${city}` } },
    ];
    expect(
      await completions()
        .runTools({ ...ask, stream, tools } as any)
        .finalContent(),
    ).toBe('Take a coat');
    expect(model.requests[1].body.messages.slice(1)).toMatchObject([
      { tool_calls: [{ id: 'call_1' }] },
      RESULT,
    ]);
  });

  test('repeats only what may pass, and throws the rest with its code', async () => {
    model.next({ status: 503 }, 'Back', { status: 401 }, { text: 'Half', error: 'Overloaded' });
    expect((await completions().create(ask)).choices[0].message.content).toBe('Back');
    await expect(completions().create(ask)).rejects.toMatchObject({ status: 502, code: 'upstream_error' });
    await expect(completions().stream(ask).finalContent()).rejects.toThrow('Overloaded');
    await capAtNothing();
    await expect(completions().create(ask)).rejects.toMatchObject({
      status: 402,
      code: 'spend_limit_reached',
    });
    expect(model.requests).toHaveLength(4);
  });
});

describe("Vercel's AI SDK", () => {
  const ask = () => ({
    model: createOpenAICompatible({ name: 'botyard', ...settings })('balanced'),
    prompt: 'Hello',
  });

  test.each([
    ['whole', generateText],
    ['streamed', streamText],
  ])('gets a %s answer after a tool call', async (_name, call: any) => {
    model.next(ASKS_WEATHER, 'Take a coat');
    const weather = tool({ inputSchema: jsonSchema<any>(CITY), execute: ({ city }) => `Snow in ${city}` });
    const result = await call({ ...ask(), tools: { weather }, stopWhen: stepCountIs(2) });
    expect(await result.text).toBe('Take a coat');
    expect(model.requests[1].body.messages.at(-1)).toEqual(RESULT);
  });

  test('gets errors, also from inside a stream', async () => {
    model.next({ text: 'Half', breaks: 'cut' });
    const errors: unknown[] = [];
    await streamText({ ...ask(), onError: ({ error }) => void errors.push(error) }).consumeStream();
    expect(JSON.stringify(errors)).toContain('before the answer was finished');
    await capAtNothing();
    await expect(generateText(ask())).rejects.toMatchObject({
      statusCode: 402,
      message: expect.stringContaining('spend cap'),
    });
  });
});
