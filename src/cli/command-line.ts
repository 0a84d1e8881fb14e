import 'reflect-metadata';
import { Command } from 'commander';
import { Environment } from '../platform/config/environment.js';
import { Settings } from '../platform/config/settings.js';
import { isOutage } from '../platform/database/failures.js';
import { Cluster } from '../platform/embedded-postgres/cluster.js';
import { ApiError, StartError } from '../platform/errors.js';
import { readValue } from '../platform/input/input.pipe.js';
import { email, name } from '../platform/input/rules.js';
import { reasonOf } from '../platform/log.js';
import { VERSION } from '../platform/version.js';
import { addBotCommands } from './bot-files/commands.js';
import { Interrupted } from './stop.js';
import { welcome } from './welcome.js';

const readSettings = (): Settings => new Settings(Environment.load());
const asEmail = (value: string): string => readValue('--email', email(), value);
const asName = (value: string): string => readValue('--name', name(100), value);

/** Each command loads its own code, so that a small one, or a refusal of the settings, does not wait for the server's. */
export async function runCommandLine(argv: string[]): Promise<void> {
  const program = new Command('botyard')
    .description('Migrates the database and serves. Settings come from the environment or .env.')
    .version(VERSION)
    .action(async () => {
      const settings = readSettings();
      await (await import('./serve.js')).serve(settings, welcome);
    });

  program
    .command('demo')
    .description('try Botyard on a throw-away server with scripted example bots')
    .option('--port <port>', 'where it listens (default: a free port)')
    .action(async ({ port }: { port?: string }) => (await import('./demo.js')).demo(port));

  program
    .command('org')
    .description('organisations')
    .command('create')
    .description("make an organisation, and print its administrator's key as JSON")
    .requiredOption('--name <name>', "the organisation's name", asName)
    .requiredOption('--email <email>', "the administrator's email", asEmail)
    .action(async (founding: { name: string; email: string }) =>
      (await import('./operate.js')).operate(readSettings(), (organisations) =>
        organisations.create(founding),
      ),
    );

  program
    .command('key')
    .description('API keys')
    .command('create')
    .description('make a key and a sign-in link for a person who has lost theirs, and print them as JSON')
    .requiredOption('--email <email>', "the person's email", asEmail)
    .action(async (person: { email: string }) =>
      (await import('./operate.js')).operate(requireDatabase(readSettings()), (organisations) =>
        organisations.recover(person.email),
      ),
    );

  program
    .command('database')
    .description('the database')
    .command('url')
    .description("print the running database's URL, password included, for pg_dump and psql")
    .action(() => printDatabaseUrl(requireDatabase(readSettings())));

  program
    .command('backup <file>')
    .description('write the database, the local files and the generated secret key to one archive')
    .action(async (file: string) =>
      (await import('./backup.js')).backUp(requireDatabase(readSettings()), file),
    );

  program
    .command('restore <file>')
    .description('fill an empty database, embedded or external, from such an archive')
    .action(async (file: string) => (await import('./restore.js')).restore(readSettings(), file));

  addBotCommands(program);

  try {
    await program.parseAsync(argv);
  } catch (error) {
    console.error(`botyard: ${explain(error as Error)}`);
    process.exitCode = 1;
  }
  // Everything is closed, but an abandoned migration or a dead connection would keep Node waiting.
  process.exit();
}

function explain(error: Error): string | undefined {
  if (isOutage(error)) return `The database is unavailable: ${reasonOf(error)}`;
  return isMendable(error) ? error.message : error.stack;
}

/** A system call's error names its file and cause, such as a folder that belongs to another user. */
function isMendable(error: Error): boolean {
  return [StartError, ApiError, Interrupted].some((kind) => error instanceof kind) || 'syscall' in error;
}

/** A command run from the wrong folder should say so, and not make an empty database there. */
function requireDatabase(settings: Settings): Settings {
  if (!settings.databaseUrl && !new Cluster(settings.dataDir).exists)
    throw new StartError(
      `There is no database in DATA_DIR ${settings.dataDir}, and DATABASE_URL is not set.`,
    );
  return settings;
}

function printDatabaseUrl({ databaseUrl, dataDir }: Settings): void {
  const url = databaseUrl ?? new Cluster(dataDir).url();
  if (!url) throw new StartError(`The database in DATA_DIR ${dataDir} is not running. Start Botyard first.`);
  console.log(url);
}
