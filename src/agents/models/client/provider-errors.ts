import { IncomingMessage } from 'node:http';
import { isObject } from '../../../platform/input/rules.js';
import { readUpTo, secondsAsked } from '../../../platform/outside/connections.js';
import { withoutSecrets } from '../../../platform/secrets.js';
import { storable } from '../../../platform/text.js';
import { ModelFailure } from './model-failure.js';
import { Json, objectIn, objectsIn, parseObject, textIn } from './wire.js';

// What a provider's error means, in whichever shape and words it comes.

const MOST_ERROR_BYTES = 64 * 1024;
const LONGEST_QUOTE = 500;

/** Every server has its own words for it. */
const PAST_CONTEXT =
  /context[ _](length|size|window|limit)|(prompt|input|request)( \(\d+ tokens\))?( is)?[ _]too[ _](long|large)|too many (input )?tokens|max(imum)? (number of tokens|(model|prompt|input|allowed input) length)|(prompt|input)( token count| length)? .{0,30}exceed|exceeded model token limit|reduce the length/i;
const FILTERED = /content[ _](filter|policy|management)/i;
const OUT_OF_CREDIT = /insufficient[_ ](quota|balance)|exceeded_current_quota|credit balance is too low/i;
const BAD_KEY = /(incorrect|invalid)[ _]api[ _]key|api key (not valid|expired)/i;
/** A time-out, a clash with another request, and Groq's own for a full tier. */
const PASSING_STATUSES = [408, 409, 498];
const WAIT_IN_WORDS = /(?:try again|retry) (?:in|after) (?:(\d+)h)?(?:(\d+)m)?(\d+(?:\.\d+)?) ?(ms|s)/i;
/** The model wrote a call that the provider could not read, and may do better the next time. */
const BOTCHED_CALL = /tool_use_failed|output_parse_failed/;
/** An error inside a stream has no HTTP status, but often names the one that it stands for. */
const STATUS_BY_NAME: [RegExp, number][] = [
  [/rate_limit|too_many_requests|insufficient_quota/, 429],
  [/authentication/, 401],
  [/permission|billing/, 403],
  [/invalid_(request|prompt|image)/, 400],
];

export async function refusalIn(response: IncomingMessage, secrets: string[]): Promise<ModelFailure> {
  const text = String((await readUpTo(response, MOST_ERROR_BYTES).catch(() => '')) ?? '').trim();
  // Gemini wraps its error in a list. A page of HTML, or any long text, says nothing worth quoting.
  const body = parseObject(text.replace(/^\[(.*)\]$/s, '$1')) ?? {
    error: /^[^<\n]*$/.test(text) ? text : '',
  };
  return providerFailure(body, secrets, response);
}

/** Gemini sends no `Retry-After`, and an error inside a stream can have none. */
function secondsNamed(words: string): number | undefined {
  const [, hours = 0, minutes = 0, rest, unit] = WAIT_IN_WORDS.exec(words) ?? [];
  return rest ? +hours * 3600 + +minutes * 60 + +rest / (unit === 'ms' ? 1000 : 1) : undefined;
}

/** Sorts a provider's error by what the caller can do about it. An `ErrorFrame` has no `refusal`. */
export function providerFailure(body: Json, secrets: string[], refusal?: IncomingMessage): ModelFailure {
  const error = isObject(body.error) ? body.error : body;
  // Servers built on FastAPI list the faults of a request, Mistral one level further down.
  const [fault] = objectsIn(body.detail ?? objectIn(error.message).detail);
  const said = [error.message, body.error, body.detail, fault?.msg, body.msg].map(textIn).find(Boolean) ?? '';
  // OpenRouter keeps the words of the provider behind it apart from its own.
  const words = `${said} ${textIn(objectIn(error.metadata).raw)}`;
  const names = `${textIn(error.code)} ${textIn(error.type)}`;
  const signs = `${names} ${words}`;
  const status =
    refusal?.statusCode ??
    [error.status_code, error.code]
      .filter((code) => typeof code !== 'object')
      .map(Number)
      .find((code) => code >= 400 && code < 600) ??
    STATUS_BY_NAME.find(([name]) => name.test(names))?.[1];
  const quote = storable(withoutSecrets(words, secrets).slice(0, LONGEST_QUOTE)).trim();
  const say = (what: string, quoted: string = quote): string =>
    `The model provider ${what}${refusal ? ` (${status})` : ''}${quoted ? `: ${quoted}` : '.'}`;
  const passing = {
    status,
    retryAfterSeconds: secondsAsked(refusal?.headers['retry-after']) ?? secondsNamed(words),
  };
  const invalid = { status, code: 'invalid_request' } as const;

  if (status && status < 400)
    return new ModelFailure('lasting', say('redirects, and no redirect is followed', ''), { status });
  // These answers quote a part of the key, which no search for the whole would find.
  if (status === 401 || BAD_KEY.test(signs))
    return new ModelFailure('lasting', say('refused the API key', ''), { status: 401 });
  // This and a bad key may come as a 400, which would blame the caller and have shorter prompts tried.
  if (OUT_OF_CREDIT.test(signs))
    return new ModelFailure('lasting', say('refused the request'), { status: 402 });
  // OpenAI says "Request too large" of a prompt that is past a whole minute's tokens, which no wait mends.
  if (status === 429 && !/^Request too large/.test(said))
    return new ModelFailure('passing', say('is limiting requests'), {
      ...passing,
      code: 'rate_limited',
      waitReason: 'rate_limited',
    });
  if (status === 413 || PAST_CONTEXT.test(signs))
    return new ModelFailure('context', say('found the prompt too long'), invalid);
  if (FILTERED.test(signs)) return new ModelFailure('content_filter', say('filtered the request'), invalid);
  if (!status || status >= 500 || PASSING_STATUSES.includes(status) || BOTCHED_CALL.test(names))
    return new ModelFailure('passing', say('failed'), passing);
  if (status === 404) return new ModelFailure('lasting', say('has no such path or model'), { status });
  const isCallersFault = status === 400 || status === 422;
  return new ModelFailure('lasting', say('refused the request'), isCallersFault ? invalid : { status });
}
