// Compares the entities with what the migrations build, on a throw-away database. Build first.
//   check            fails if they differ
//   generate <Name>  writes the difference as a new migration
import 'reflect-metadata';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect, migrate } from '../dist/src/platform/database/data-source.js';
import { EmbeddedPostgres } from '../dist/src/platform/embedded-postgres/embedded-postgres.js';

/** Also those that the server reaches only by SQL, and so never imports. */
async function importEntities() {
  for (const file of readdirSync('dist/src', { recursive: true }))
    if (file.endsWith('.entity.js')) await import(`../dist/src/${file}`);
}

async function missingStatements() {
  await importEntities();
  const folder = mkdtempSync(join(tmpdir(), 'botyard-schema-'));
  rmSync(folder, { recursive: true });
  const postgres = await EmbeddedPostgres.open(folder);
  try {
    await migrate(postgres.url);
    const dataSource = await connect(postgres.url, 2);
    const { upQueries } = await dataSource.driver.createSchemaBuilder().log();
    await dataSource.destroy();
    return upQueries.map(({ query }) => query.trim());
  } finally {
    await postgres.close();
    for (const path of [postgres.movedTo, folder]) if (path) rmSync(path, { recursive: true });
  }
}

function readable(statement) {
  const plain = statement
    .replaceAll('TIMESTAMP WITH TIME ZONE', 'timestamptz')
    .replace('  (', ' (')
    .replace(' ON DELETE NO ACTION ON UPDATE NO ACTION', '');
  if (!plain.startsWith('CREATE TABLE')) return plain.replace(/ (FOREIGN KEY|ON ")/, '\n        $1');
  const [, head, columns, constraints] = /^(.*?) \((.*?), (CONSTRAINT .*)\)$/.exec(plain);
  return `${head} (\n${[...columns.split(/, (?=")/), constraints].map((line) => `        ${line}`).join(',\n')}\n      )`;
}

function write(name, statements) {
  const time = Date.now();
  const path = `migrations/${time}-${name.replace(/\B[A-Z]/g, '-$&').toLowerCase()}.ts`;
  writeFileSync(
    path,
    `import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class ${name}${time} extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(\`
${statements.map((statement) => `      ${readable(statement)};`).join('\n')}
    \`);
  }
}
`,
  );
  console.log(`Wrote ${path}`);
}

const [command, name] = process.argv.slice(2);
if (command !== 'check' && !(command === 'generate' && /^[A-Z][A-Za-z]+$/.test(name ?? ''))) {
  console.error('Usage: migration.js check | generate <NameInPascalCase>');
  process.exit(2);
}
const statements = await missingStatements();
if (statements.length === 0) console.log('The migrations match the entities.');
else if (command === 'generate') write(name, statements);
else {
  console.error(`The entities need a migration:\n${statements.join(';\n')};`);
  process.exitCode = 1;
}
