import { PeopleClient } from './people-client.cjs';
import { Env, Program } from './program.cjs';
import { Waiter } from './waiter.cjs';

/** A bot's account. Give `url` and `token` to your bot, or let `run` start it with them. */
export class TestBot {
  readonly url: string;
  /** `BOTYARD_URL`, `BOTYARD_TOKEN` and, after `useWebhook`, `BOTYARD_WEBHOOK_SECRET`. */
  readonly env: Record<string, string>;

  constructor(
    readonly id: string,
    readonly token: string,
    private readonly owner: PeopleClient,
    private readonly waiter: Waiter,
  ) {
    this.url = owner.url;
    this.env = { BOTYARD_URL: this.url, BOTYARD_TOKEN: token };
  }

  /** Starts a program in any language with `env` set. It is stopped with the server. */
  run(command: string, args: string[] = [], { env, cwd }: { env?: Env; cwd?: string } = {}): Program {
    const inherited = { ...process.env, BOTYARD_WEBHOOK_SECRET: undefined };
    const options = { cwd, env: { ...inherited, ...this.env, ...env } };
    const program = new Program([command, ...args].join(' '), command, args, options);
    this.waiter.programs.push(program);
    return program;
  }

  /** Has the bot's events delivered to this URL, and gives the secret that signs them. */
  async useWebhook(webhookUrl: string): Promise<string> {
    const { secret } = await this.owner.request<{ secret: string }>(
      'POST',
      `/bots/${this.id}/webhook-secret`,
    );
    await this.owner.request('PATCH', `/bots/${this.id}/integration`, {
      deliveryMode: 'webhook',
      webhookUrl,
    });
    return (this.env.BOTYARD_WEBHOOK_SECRET = secret);
  }
}
