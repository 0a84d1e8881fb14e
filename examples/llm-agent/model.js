import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';

const MICRO_CENTS_PER_DOLLAR = 100_000_000;
const CHARACTERS_PER_TOKEN = 4;

/** Reads `LLM_MODEL_SMART` before `LLM_MODEL` for the tier `smart`, and so for every setting. */
export function modelFor(tier) {
  const read = (name) => process.env[`${name}_${tier.toUpperCase()}`]?.trim() || process.env[name]?.trim();
  const price = (name) => {
    const dollars = Number(read(name) ?? 0);
    if (!(dollars >= 0 && dollars < Infinity))
      throw new Error(`${name} must be dollars per million tokens, such as 2.5.`);
    return (dollars * MICRO_CENTS_PER_DOLLAR) / 1_000_000;
  };
  const [baseUrl, name] = [read('LLM_BASE_URL'), read('LLM_MODEL')];
  if (!/^https?:\/\//i.test(baseUrl ?? ''))
    throw new Error("Set LLM_BASE_URL to the endpoint's URL, up to and including /v1.");
  if (!name) throw new Error(`Set LLM_MODEL, or LLM_MODEL_${tier.toUpperCase()}, to the model's name.`);
  return {
    name,
    url: `${baseUrl.replace(/\/+$/, '')}/chat/completions`,
    key: read('LLM_API_KEY'),
    inputPrice: price('LLM_INPUT_PRICE'),
    outputPrice: price('LLM_OUTPUT_PRICE'),
  };
}

/** Streams a chat completion as pieces of `{ text, usage }`. */
export async function* complete(model, messages, signal) {
  const response = await fetch(model.url, {
    method: 'POST',
    headers: {
      'Content-Type': 'application/json',
      ...(model.key && { Authorization: `Bearer ${model.key}` }),
    },
    body: JSON.stringify({
      model: model.name,
      messages,
      stream: true,
      stream_options: { include_usage: true },
    }),
    signal,
  });
  // The body stays out of the error, because some endpoints quote the key in it.
  if (!response.ok) throw new Error(`The model's endpoint answered ${response.status}.`);

  const body = Readable.fromWeb(response.body);
  try {
    yield* piecesOf(createInterface({ input: body, crlfDelay: Infinity }));
  } finally {
    body.destroy();
  }
}

async function* piecesOf(lines) {
  let isFinished = false;
  for await (const line of lines) {
    if (!line.startsWith('data:')) continue;
    const data = line.slice('data:'.length).trim();
    if (data === '[DONE]') return;
    const { choices, usage, error } = JSON.parse(data);
    if (error) throw new Error(`The model failed: ${error.message ?? error}`);
    isFinished ||= Boolean(choices?.[0]?.finish_reason);
    yield { text: choices?.[0]?.delta?.content ?? '', usage };
  }
  if (!isFinished) throw new Error("The model's answer was cut off.");
}

/** In micro-cents. Usage comes last in a stream, so for an answer that was stopped it is estimated. */
export function costOf(model, usage, messages, text) {
  const estimate = (characters) => Math.ceil(characters.length / CHARACTERS_PER_TOKEN);
  const input = usage?.prompt_tokens ?? estimate(messages.map(({ content }) => content).join(''));
  const output = usage?.completion_tokens ?? estimate(text);
  return input * model.inputPrice + output * model.outputPrice;
}
