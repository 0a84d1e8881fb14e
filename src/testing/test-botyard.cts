import { randomBytes, randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ModelScript } from './model-script.cjs';
import { PeopleClient } from './people-client.cjs';
import { Env, Program } from './program.cjs';
import { ScriptedModel } from './scripted-model.cjs';
import { TestBot } from './test-bot.cjs';
import { TestPerson } from './test-person.cjs';
import { Waiter } from './waiter.cjs';

const START_TIMEOUT_MS = 120_000;
/** Waiting is polling, so people's limits are lifted. A bot meets the limits that it will meet for real. */
const SETTINGS = {
  RATE_LIMIT_API_KEY: '1000000000',
  RATE_LIMIT_ORGANISATION: '1000000000',
  WEBHOOK_ALLOW_PRIVATE: 'true',
  LOG_LEVEL: 'warn',
};
/** A token costs one micro-cent, so that a test can meet a cap. */
const SCRIPTED_PRICES = { inputPrice: 1_000_000, outputPrice: 1_000_000 };

export interface StartOptions {
  /** Server settings, named as in `.env.example`. None is taken from your environment. */
  env?: Env;
  /** How long to wait for a bot. Default: 15 seconds. */
  timeoutMs?: number;
}

export interface NewBot {
  name?: string;
  title?: string;
  /** Its standing rules. */
  description?: string;
  tier?: string;
  /** Lets its token call the model gateway. */
  modelAccess?: boolean;
  avatar?: { shape?: string; colour?: string };
  /** Default: `['MESSAGE_CREATED']`. */
  eventTypes?: string[];
  commands?: { name: string; description: string; usage?: string }[];
}

/** A real server on an embedded PostgreSQL, with one organisation. `stop` removes every trace of it. */
export class TestBotyard {
  readonly url: string;
  private readonly models: ScriptedModel[] = [];

  private constructor(
    readonly admin: TestPerson,
    private readonly waiter: Waiter,
  ) {
    this.url = admin.url;
  }

  static async start({ env, timeoutMs = 15_000 }: StartOptions = {}): Promise<TestBotyard> {
    const key = `byk_${randomBytes(32).toString('base64url')}`;
    const { PATH, TMPDIR, TEMP, SystemRoot } = process.env;
    const preload = pathToFileURL(join(__dirname, 'throw-away.js')).href;
    const server = new Program(
      'Botyard',
      process.execPath,
      ['--import', preload, join(__dirname, '../main.js')],
      {
        env: { PATH, TMPDIR, TEMP, SystemRoot, ...SETTINGS, ...env, ADMIN_API_KEY: key },
        stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      },
    );
    const waiter = new Waiter(timeoutMs);
    waiter.programs.push(server);
    try {
      const findUrl = (): string | undefined => /running at (\S+) .*\n\n/s.exec(server.output)?.[1];
      const url = await waiter.for('it to start', findUrl, START_TIMEOUT_MS);
      // The welcome holds a sign-in link, which has no place in a failed test's message.
      server.output = '';
      const { user } = await new PeopleClient(url, key).request<{ user: { id: string } }>('GET', '/me');
      return new TestBotyard(new TestPerson(user.id, url, key, waiter), waiter);
    } catch (error) {
      await server.stop();
      throw error;
    }
  }

  /** A bot of the administrator's that everyone can talk to. */
  async createBot({
    name = 'Bot',
    eventTypes,
    modelAccess,
    commands,
    ...profile
  }: NewBot = {}): Promise<TestBot> {
    const { admin } = this;
    const { id } = await admin.request<{ id: string }>('POST', '/bots', {
      from: 'profile',
      name,
      ...profile,
    });
    await admin.request('PATCH', `/bots/${id}`, { visibility: 'team' });
    if (eventTypes || modelAccess)
      await admin.request('PATCH', `/bots/${id}/integration`, { eventTypes, modelAccess });
    if (commands) await admin.request('PUT', `/bots/${id}/commands`, { commands });
    const { token } = await admin.request<{ token: string }>('POST', `/bots/${id}/token`);
    return new TestBot(id, token, admin, this.waiter);
  }

  /** Starts a scripted model and makes it the `balanced` tier, which serves all others. `setting` changes the tier. */
  async useScriptedModel(script?: ModelScript, setting: object = {}): Promise<ScriptedModel> {
    const model = await ScriptedModel.start(script);
    this.models.push(model);
    const provider = { name: 'Scripted', baseUrl: model.url };
    const { id } = await this.admin.request<{ id: string }>('POST', '/admin/model-providers', provider);
    const tier = { providerId: id, model: model.name, ...SCRIPTED_PRICES, ...setting };
    await this.admin.request('PUT', '/admin/model-tiers/balanced', tier);
    return model;
  }

  async createPerson(name: string): Promise<TestPerson> {
    const email = `${randomUUID()}@example.com`;
    const { id } = await this.admin.request<{ id: string }>('POST', '/users', { email, name });
    const newKey = { name: 'Test', scope: 'write', userId: id };
    const { key } = await this.admin.request<{ key: string }>('POST', '/api-keys', newKey);
    return new TestPerson(id, this.url, key, this.waiter);
  }

  /** Repeats `look` until it gives something truthy. `what` completes "Waited 15000 ms for …". */
  waitFor<Found>(
    what: string,
    look: () => Promise<Found | undefined | false> | Found | undefined | false,
    timeoutMs?: number,
  ): Promise<Found> {
    return this.waiter.for(what, look, timeoutMs);
  }

  async stop(): Promise<void> {
    const [server, ...bots] = this.waiter.programs;
    await Promise.all(bots.map((bot) => bot.stop()));
    await Promise.all(this.models.map((model) => model.stop()));
    await server?.stop();
  }
}
