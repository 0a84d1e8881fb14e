import type { NewBot } from '../testing/index.cjs';

export interface DemoBot {
  /** Its folder in `examples/`. */
  example: string;
  profile: NewBot & { name: string };
  channel: string;
  greeting: string;
}

const SCRIPTED = {
  title: 'Scripted example',
  description: 'A script from the examples. No model is behind it.',
};

export const DEMO_BOTS: DemoBot[] = [
  {
    example: 'echo-bot',
    profile: { ...SCRIPTED, name: 'Echo (scripted)', avatar: { shape: 'circle', colour: 'teal' } },
    channel: 'general',
    greeting:
      'Welcome to the Botyard demo. Mention me and I repeat what you say. ' +
      'Then visit **#reports** to hand out a task, and **#deploys** for buttons and a form. ' +
      'Assistant, in your direct messages, is a hosted bot.',
  },
  {
    example: 'task-agent',
    profile: { ...SCRIPTED, name: 'Reporter (scripted)', avatar: { shape: 'hexagon', colour: 'violet' } },
    channel: 'reports',
    greeting:
      'Mention me, or send me a DM, and ask for a report. You can stop me while I work, ' +
      'and accept the result or send it back with a comment.',
  },
  {
    example: 'deploy-bot',
    profile: {
      ...SCRIPTED,
      name: 'Deployer (scripted)',
      avatar: { shape: 'shield', colour: 'orange' },
      commands: [{ name: 'deploy', description: 'Pretend to deploy a service', usage: '<service>' }],
    },
    channel: 'deploys',
    greeting: 'Type `/deploy api` here. I ask before I act, and I deploy nothing.',
  },
];
