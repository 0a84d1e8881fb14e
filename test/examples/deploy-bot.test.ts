import { newAdmin } from '../support/cast';
import { startExample } from '../support/examples';
import { freePort } from '../support/process';
import { eventually } from '../support/wait';

describe.each(['poll', 'webhook'])('deploy-bot in %s mode', (mode) => {
  async function setUp() {
    const ada = await newAdmin();
    const bot = await ada.createBot('Deployer');
    const channel = await ada.createChannel('deploys', [bot]);
    await ada.put(`/bots/${bot.id}/commands`, { commands: [{ name: 'deploy', description: 'Deploy' }] });
    const env: Record<string, string> = {};
    if (mode === 'webhook') {
      env.PORT = String(await freePort());
      env.BOTYARD_WEBHOOK_SECRET = (await ada.post(`/bots/${bot.id}/webhook-secret`)).secret;
      const webhookUrl = `http://127.0.0.1:${env.PORT}/`;
      await ada.patch(`/bots/${bot.id}/integration`, { deliveryMode: 'webhook', webhookUrl });
    }
    const program = await startExample('deploy-bot', bot, env);
    expect(program.stdout.includes('webhooks')).toBe(mode === 'webhook');

    async function ask(path: string, body: object) {
      const { id } = await ada.post(path, body);
      return eventually(async () => {
        const interaction = await ada.get(`/interactions/${id}`);
        return interaction.status === 'answered' && interaction;
      });
    }
    const latest = async () => (await ada.messages(channel))[0];
    async function deploy(text: string) {
      await ask(`/conversations/${channel}/commands`, { command: 'deploy', text });
      return latest();
    }
    return { ask, deploy, latest, program };
  }

  test('a command, a click and a modal end in an updated message', async () => {
    const { ask, deploy, latest, program } = await setUp();
    const question = await deploy('api');
    expect(question.text).toBe('Deploy api?');

    const click = await ask(`/messages/${question.id}/interactions`, { actionId: 'deploy', value: 'api' });
    expect(click.modal.title).toBe('Deploy api');
    await ask(`/interactions/${click.id}/submit`, { values: { environment: 'staging', note: 'Hotfix' } });

    const result = await latest();
    expect(result).toMatchObject({ id: question.id, text: 'Deployed api to staging.' });
    expect(JSON.parse(result.metadataJson).blocks).toEqual([
      { type: 'fields', fields: [{ label: 'Note', value: 'Hotfix' }] },
    ]);
    expect(program.stderr).toBe('');
  });

  test('Cancel takes the buttons away, and a command without a service gets help', async () => {
    const { ask, deploy, latest } = await setUp();
    const { id } = await deploy('web');
    await ask(`/messages/${id}/interactions`, { actionId: 'cancel', value: 'web' });
    expect(await latest()).toMatchObject({ id, text: 'Deployment of web cancelled.', metadataJson: null });
    expect((await deploy('')).text).toContain('/deploy api');
  });
});
