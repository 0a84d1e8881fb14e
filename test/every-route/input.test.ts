import { newAdmin } from '../support/cast';
import { Answer } from '../support/client';
import { apiRoutes, Call, Input, nameOf, Route, send, watchWrites, withValue } from '../support/routes';
import { startServer } from '../support/server';
import { World } from '../support/world';

const DEEP_LIST = '['.repeat(20_000) + ']'.repeat(20_000);
const DEEP_OBJECT = `${'{"a":'.repeat(20_000)}1${'}'.repeat(20_000)}`;
const BROKEN_BODIES = [
  '{"name":',
  "{'name': 1}",
  '{"a":1,}',
  '{} {}',
  '\0',
  'null',
  '[]',
  '"text"',
  '7',
  DEEP_LIST,
];

/** As JSON text, since `JSON.stringify` cannot write some of them. */
const BAD_FOR_ALL = ['"a\\u0000b"', '"a\\ud800"', '"\\udfffa"', '1e400', '99999999999999999999', DEEP_LIST];
const BAD_BY_TYPE: Record<string, string[]> = {
  string: ['7', 'true', DEEP_OBJECT],
  integer: ['"1"', '1.5', '-1', 'true', DEEP_OBJECT],
  boolean: ['"true"', '1', DEEP_OBJECT],
  array: ['{"length":1}', '[null]', DEEP_OBJECT],
  object: ['true', '[]'],
};
/** A NUL, a lone surrogate, a cut escape, and a number past every column. */
const BAD_IN_URL = ['a%00b', '%ED%A0%80', '%E0%A4%A', '9'.repeat(600)];

interface Attempt {
  label: string;
  call: Call;
  isRight: (answer: Answer, message: string) => boolean;
}

let world: World;

function badJsonFor({ schema }: Input) {
  const pastLimits = [
    schema.maximum !== undefined && String(schema.maximum + 1),
    schema.maxLength && JSON.stringify('x'.repeat(schema.maxLength + 1)),
    (schema.enum || schema.format) && schema.type === 'string' && '"constructor"',
  ];
  // What an object without declared fields holds is checked by its service.
  const inside = schema.additionalProperties ? BAD_FOR_ALL.map((json) => `{"reason":${json}}`) : [];
  return [...BAD_FOR_ALL, ...BAD_BY_TYPE[schema.type], ...pastLimits.filter(Boolean), ...inside];
}

const naming = (input: Input) => (answer: Answer, message: string) =>
  answer.status === 400 && message.includes(nameOf(input));

/** Sends every route its attempts, and lists wrong answers and writes. The client checks each answer's dialect. */
async function faults(attemptsOf: (route: Route, good: Call) => Attempt[]) {
  const written = await watchWrites(world.owner.server);
  const found: string[] = [];
  let count = 0;
  for (const route of await apiRoutes()) {
    const client = await world.clientFor(route.credential);
    const attempt = async ({ label, call, isRight }: Attempt) => {
      const answer = await send(client, route, call);
      const message = (route.isBot ? answer.body?.error : answer.body?.error?.message) ?? '';
      if (!isRight(answer, message))
        found.push(`${route.name}, ${label.slice(0, 80)}: ${answer.status} ${message}`);
      count++;
    };
    const attempts = attemptsOf(route, await world.call(route));
    if (attempts.length === 0) continue;
    await Promise.all(attempts.map(attempt));
    found.push(...(await written()).map((table) => `${route.name} wrote to ${table}`));
  }
  expect(count).toBeGreaterThan(0);
  return found;
}

const inputsIn = (route: Route, place: Input['in']) => route.inputs.filter((input) => input.in === place);

beforeAll(async () => {
  world = new World(
    await newAdmin(await startServer({ WEBHOOK_ALLOW_PRIVATE: 'true', ALLOW_PRIVATE_SERVICES: 'all' })),
  );
  await world.fill();
});

test('a bad value in any field of a body is refused by name', async () => {
  const attempts = (route: Route, good: Call) =>
    inputsIn(route, 'body').flatMap((input) => {
      const template = JSON.stringify(withValue(good, input, '<bad>').body);
      return badJsonFor(input).map((json) => ({
        label: `${nameOf(input)} = ${json}`,
        call: { ...good, body: template.replace('"<bad>"', json) },
        isRight: naming(input),
      }));
    });
  expect(await faults(attempts)).toEqual([]);
});

test('a bad or repeated value in any query parameter is refused by name', async () => {
  const attempts = (route: Route, good: Call) =>
    inputsIn(route, 'query').flatMap((input) => {
      // A broken escape reads as U+FFFD, which free text may hold.
      const isFreeText = ['action', 'model', 'name', 'q'].includes(input.keys[0] as string);
      return [
        ...BAD_IN_URL.filter((value) => !isFreeText || !value.startsWith('%E')),
        `1&${input.keys[0]}=2`,
      ].map((value) => ({
        label: `${nameOf(input)}=${value}`,
        call: withValue(good, input, value),
        isRight: naming(input),
      }));
    });
  expect(await faults(attempts)).toEqual([]);
});

test('a bad value anywhere in a path is refused', async () => {
  const attempts = (route: Route, good: Call) =>
    inputsIn(route, 'path').flatMap((input) =>
      BAD_IN_URL.map((value) => ({
        label: `${nameOf(input)}=${value}`,
        call: withValue(good, input, value),
        isRight: ({ status }: Answer) => [400, 404, 405].includes(status),
      })),
    );
  expect(await faults(attempts)).toEqual([]);
});

test('a body that is no JSON object is refused, and so is one that is too large', async () => {
  const attempts = (route: Route, good: Call) => {
    const refusedWith = (wanted: number) => (body: string) => ({
      label: body,
      call: { ...good, body },
      isRight: ({ status }: Answer) => status === wanted,
    });
    // A Bot API route that takes no body ignores any JSON, as it does unknown fields.
    const broken = route.isBot && !route.examples[0] ? BROKEN_BODIES.slice(0, 5) : BROKEN_BODIES;
    return route.method === 'GET'
      ? []
      : [...broken.map(refusedWith(400)), refusedWith(413)(' '.repeat(2 ** 20 + 1))];
  };
  expect(await faults(attempts)).toEqual([]);
});

test('the People API names an unknown field on every route, however deep its value', async () => {
  const attempts = (route: Route, good: Call) => {
    const body = JSON.stringify({ ...good.body, stray: 0 }).replace('"stray":0', `"stray":${DEEP_OBJECT}`);
    const isRight = (_answer: Answer, message: string) => message === 'stray is not a known field.';
    return route.isBot || route.method === 'GET'
      ? []
      : [{ label: 'stray', call: { ...good, body }, isRight }];
  };
  expect(await faults(attempts)).toEqual([]);
});
