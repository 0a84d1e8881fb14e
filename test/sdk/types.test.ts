import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newAdmin } from '../support/cast';
import { atEnd } from '../support/clean-up';
import { openApiDocument } from '../support/openapi';
import { node, ROOT, scratchFolder } from '../support/process';

const PRELUDE = `
import type { Routes } from ${JSON.stringify(join(ROOT, 'sdk/src/wire/routes.js'))};
import type { EventData } from ${JSON.stringify(join(ROOT, 'sdk/src/wire/events.js'))};
type Full<T> = T extends object ? { [K in keyof T]-?: Full<T[K]> } : T;
type Paths<T> = T extends (infer Item)[] ? Paths<Item>
  : T extends object ? { [K in keyof T & string]-?: K | \`\${K}.\${Paths<T[K]>}\` }[keyof T & string] : never;
type Fits<Narrow extends Wide, Wide> = Narrow;
`;

/** What the compiler says against these lines. */
async function complaints(lines: string[]) {
  const folder = scratchFolder();
  atEnd(() => rmSync(folder, { recursive: true }));
  const source = PRELUDE + lines.join('\n');
  writeFileSync(join(folder, 'check.mts'), source);
  const options = ['--noEmit', '--strict', '--module', 'nodenext', '--lib', 'es2023'];
  const tsc = node(
    [join(ROOT, 'node_modules/typescript/bin/tsc'), ...options, 'check.mts'],
    {},
    { cwd: folder },
  );
  if ((await tsc.exited) === 0) return '';
  const quote = (_place: string, line: string) => source.split('\n')[Number(line) - 1].slice(0, 100);
  return `Refused:\n${tsc.stdout.replace(/^check\.mts\((\d+),\d+\)/gm, quote)}${tsc.stderr}`;
}

function typeOf(schema: any, document: any): string {
  const inner = (part: any) => typeOf(part, document);
  if (schema.nullable) return `${inner({ ...schema, nullable: false })} | null`;
  if (schema.$ref) return inner(document.components.schemas[schema.$ref.split('/').pop()]);
  if (schema.allOf) return inner(schema.allOf[0]);
  if (schema.enum) return schema.enum.map((value: unknown) => JSON.stringify(value)).join(' | ');
  if (schema.items) return `Array<${inner(schema.items)}>`;
  if (schema.type !== 'object') return schema.type === 'integer' ? 'number' : schema.type;
  if (!schema.properties) return 'Record<string, string>';
  const fields = Object.entries(schema.properties).map(
    ([name, part]) => `${JSON.stringify(name)}${schema.required?.includes(name) ? '' : '?'}: ${inner(part)}`,
  );
  return `{ ${fields.join('; ')} }`;
}

function querySchemaOf({ parameters = [] }: any) {
  const query = parameters.filter((parameter: any) => parameter.in === 'query');
  if (query.length === 0) return undefined;
  return {
    type: 'object',
    properties: Object.fromEntries(query.map(({ name, schema }: any) => [name, schema])),
    required: query.filter(({ required }: any) => required).map(({ name }: any) => name),
  };
}

test("the SDK's routes are the OpenAPI document's: the same answers, and no request that it would refuse", async () => {
  const document = await openApiDocument();
  const names: string[] = [];
  const lines: string[] = [];
  const fits = (narrow: string, wide: string) =>
    lines.push(`/* ${names.at(-1)} */ type Check${lines.length} = Fits<${narrow}, ${wide}>;`);

  for (const [path, operations] of Object.entries<any>(document.paths)) {
    if (!/^\/api\/v1\/(bot|channels)\//.test(path) || path.endsWith('/stream')) continue;
    for (const [method, operation] of Object.entries<any>(operations)) {
      const name = JSON.stringify(`${method.toUpperCase()} ${path.replace('/api/v1', '')}`);
      names.push(name);
      const ours = `Routes[${name}]['answer']`;
      const theirs = typeOf(operation.responses[200].content['application/json'].schema, document);
      fits(theirs, ours);
      fits(`Full<${ours}>`, `Full<${theirs}>`);
      fits(`Full<${theirs}>`, `Full<${ours}>`);

      const body = operation.requestBody?.content['application/json'].schema;
      for (const [part, schema] of Object.entries({ body, query: querySchemaOf(operation) })) {
        if (!schema) continue;
        fits(`Routes[${name}]['${part}']`, typeOf(schema, document));
        fits(`Paths<Routes[${name}]['${part}']>`, `Paths<${typeOf(schema, document)}>`);
      }
    }
  }
  fits('keyof Routes', names.join(' | '));
  expect(await complaints(lines)).toBe('');
});

// The document holds an event's data as a string, so these types are checked against real events.
test("the SDK's event types fit an event of every kind", async () => {
  const ada = await newAdmin();
  const eventTypes = [
    'MESSAGE_CREATED',
    'MESSAGE_UPDATED',
    'MESSAGE_DELETED',
    'REACTION_ADDED',
    'REACTION_REMOVED',
    'MEMBER_JOINED',
    'MEMBER_LEFT',
  ];
  const [bot, bob] = [await ada.createBot('Bot', { eventTypes }), await ada.addPerson('Bob')];
  const channel = await ada.createChannel('team', [bot, bob]);
  const place = { conversation_id: channel };
  await bob.delete(`/conversations/${channel}/members/${bob.id}`);

  const message = `/messages/${(await ada.say(channel, 'Hello')).id}`;
  await ada.patch(message, { text: 'Hi' });
  await ada.put(`${message}/reactions/👍`);
  await ada.delete(`${message}/reactions/👍`);
  await ada.delete(message);

  await ada.put(`/bots/${bot.id}/commands`, { commands: [{ name: 'go', description: 'Go' }] });
  await ada.post(`/conversations/${channel}/commands`, { command: 'go' });
  const blocks = [{ type: 'actions', elements: [{ type: 'button', action_id: 'go', label: 'Go' }] }];
  const button = await bot.say(channel, 'Go?', { metadata_json: JSON.stringify({ version: 1, blocks }) });
  await ada.post(`/messages/${button}/interactions`, { actionId: 'go' });

  const { execution_task: task } = await bot.post('/bot/execution_tasks', { ...place, title: 'Task' });
  await ada.post(`/tasks/${task.widget_id}/review`, { decision: 'close', sequence: task.sequence });
  const { agent_run: run } = await bot.post('/bot/agent_runs', { ...place, idempotency_key: 'run' });
  await ada.post(`/agent-runs/${run.id}/stop`);
  const { approval } = await bot.post('/bot/approvals', { ...place, title: 'May I?' });
  await ada.post(`/approvals/${approval.id}/decision`, { decision: 'deny' });

  const samples = Object.fromEntries((await bot.newEvents()).map(({ type, data }) => [type, data]));
  expect(await complaints([`const samples: EventData = ${JSON.stringify(samples, null, 1)};`])).toBe('');
});
