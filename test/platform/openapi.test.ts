import { writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { atEnd } from '../support/clean-up';
import { openApiDocument } from '../support/openapi';
import { node, ROOT, scratchFolder } from '../support/process';

/** The health checks refuse nobody, and restoring a bot never succeeds. */
const ACCEPTED = [
  'operation-4xx-response #/paths/~1healthz/get/responses',
  'operation-4xx-response #/paths/~1readyz/get/responses',
  'operation-2xx-response #/paths/~1api~1v1~1bots~1{id}~1restore/post/responses',
];

test("the OpenAPI document passes Redocly's recommended rules", async () => {
  const folder = scratchFolder();
  atEnd(() => rm(folder, { recursive: true }));
  writeFileSync(join(folder, 'openapi.json'), JSON.stringify(await openApiDocument()));

  const lint = node(
    [join(ROOT, 'node_modules/@redocly/cli/bin/cli.js'), 'lint', '--format=json', 'openapi.json'],
    { REDOCLY_TELEMETRY: 'off', REDOCLY_SUPPRESS_UPDATE_NOTICE: 'true' },
    { cwd: folder },
  );
  const exitCode = await lint.exited;
  const problems = JSON.parse(lint.stdout).problems.map(
    ({ ruleId, location }: any) => `${ruleId} ${location[0].pointer}`,
  );
  expect(problems.sort()).toEqual(ACCEPTED.toSorted());
  expect(exitCode).toBe(0);
});

describe('for generated clients', () => {
  let fields: any[];

  beforeAll(async () => {
    const schemas: object = (await openApiDocument()).components.schemas;
    fields = Object.values(schemas).flatMap(({ properties = {} }) => Object.values(properties));
  });

  test('a choice lists null exactly when it may be null', () => {
    const choices = fields.filter((field) => field.enum);
    expect(choices.filter((field) => field.nullable).length).toBeGreaterThan(0);
    expect(choices.filter((field) => field.enum.includes(null) !== Boolean(field.nullable))).toEqual([]);
  });

  test('a default is told in words, since the keyword would make its field required', () => {
    expect(fields.filter((field) => 'default' in field)).toEqual([]);
    const role = fields.find((field) => field.description === 'Default: `"member"`.');
    expect(role.enum).toContain('admin');
  });
});
