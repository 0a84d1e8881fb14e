import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Api,
  type Approval,
  BotyardError,
  type NewApproval,
  type Profile,
  type Run,
  shorten,
} from 'botyard-sdk';

type Setting = Profile['machines'][number]['effective_local_execution'];

const WATCH_EVERY_MS = 2000;
const LONGEST_TITLE = 200;
const LONGEST_DESCRIPTION = 16_000;

/** This computer as Botyard knows it. The server holds its setting, so every answer here is a fresh one. */
export class Machine {
  readonly name: string;
  /** The setting at the start, in words. */
  readonly rule: string;
  private readonly id: string;

  constructor(
    private readonly api: Api,
    { machines }: Profile,
    wanted: string,
    private readonly isUnattended: boolean,
  ) {
    const plain = (text: string): string => text.normalize().toLowerCase();
    const matches = machines.filter(({ id, name }) => [id, plain(name)].includes(plain(wanted)));
    const [machine] = matches;
    if (!machine) {
      const names = machines.map(({ name }) => `"${name}"`).join(', ') || 'none';
      throw new Error(
        `The bot's owner has no machine "${wanted}". They have ${names}. Add it in the console.`,
      );
    }
    if (matches.length > 1)
      throw new Error(
        `Several machines are called "${wanted}". Give an id: ${matches.map(({ id }) => id).join(', ')}`,
      );
    ({ id: this.id, name: this.name } = machine);
    this.rule = this.describe(machine.effective_local_execution);
  }

  /** Puts a request on record, and waits for the owner wherever the setting wants that. */
  ask(run: Run, { title, description = '', always_ask, key }: NewApproval): Promise<Approval> {
    return run.askApproval({
      title: shorten(title.replace(/[\s\p{Cc}]+/gu, ' '), LONGEST_TITLE),
      description: shorten(description, LONGEST_DESCRIPTION),
      machine_id: this.id,
      always_ask: always_ask || !this.isUnattended,
      key,
    });
  }

  /** Checks an approval against the present setting. An automatic one holds only under `always_allow`. */
  async honours({ status, decided_by }: Approval, signal: AbortSignal): Promise<boolean> {
    if (status !== 'approved') return false;
    const setting = await this.setting(signal);
    return setting === 'always_allow' || (setting === 'ask_every_time' && decided_by !== '');
  }

  /** Resolves once nothing may run here, and rejects when `signal` aborts or the bot is refused. */
  async forbidden(signal: AbortSignal): Promise<void> {
    do await sleep(WATCH_EVERY_MS, undefined, { signal });
    while ((await this.setting(signal)) !== 'never_allow');
  }

  /** A machine that has been deleted allows nothing. */
  private async setting(signal: AbortSignal): Promise<Setting> {
    for (;;) {
      try {
        // The SDK's own pauses grow during an outage, and would notice a lowered setting late.
        const { profile } = await this.api.call('GET /bot/profile', { signal, patienceMs: 0 });
        return profile.machines.find(({ id }) => id === this.id)?.effective_local_execution ?? 'never_allow';
      } catch (error) {
        if (error instanceof BotyardError && [401, 403].includes(error.status)) throw error;
        await sleep(WATCH_EVERY_MS, undefined, { signal });
      }
    }
  }

  private describe(setting: Setting): string {
    if (setting === 'never_allow') return 'The machine is set to never allow, so no turn will start.';
    if (setting === 'always_allow' && this.isUnattended)
      return 'Turns and permissions are granted without asking.';
    return 'The owner approves each turn, and each permission that the agent asks for.';
  }
}
