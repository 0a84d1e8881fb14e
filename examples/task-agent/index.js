// Turns a request into a task, works on it in a run, hands in a file and reworks it until a person accepts.
// The work is scripted: replace `writeReport` with your own.
import { setTimeout as sleep } from 'node:timers/promises';
import { Bot, splitText } from 'botyard-sdk';

const stepMs = Number(process.env.STEP_MS ?? 700);

async function writeReport(run, task, feedback) {
  const steps = [
    ['gathering_context', 'Reading the request…'],
    ['using_tool', 'Collecting the figures…'],
    ['writing', 'Writing the report…'],
  ];
  for (const [status, text] of steps) {
    run.status(status, text);
    await sleep(stepMs, undefined, { signal: run.signal });
  }

  run.status('finalizing');
  const sections = [
    '# Report',
    'A script wrote this, not a model.',
    '## Request',
    task.description || task.title,
  ];
  if (feedback) sections.push('## Changes asked for', feedback);
  await run.attach({ name: 'report.md', type: 'text/markdown', data: `${sections.join('\n\n')}\n` });
  return feedback
    ? 'The report is reworked. Please review it again.'
    : 'The report is ready. Please review it.';
}

const bot = new Bot();

bot.onMessage(async ({ text }, chat) => {
  const { id, display_name } = await chat.api.me();
  const description = text.replace(`<@${id}>`, '').replace(`@${display_name}`, '').trim();
  const [title] = splitText(description.replace(/\s+/g, ' '), 200);
  if (!title) return chat.reply('Tell me in words what the report should cover.');
  const task = await chat.createTask({ title, description: description === title ? '' : description });
  await chat.run((run) => writeReport(run, task), { task });
});

bot.onReview(async ({ widget_id, status, comment }, chat) => {
  if (status === 'accepted') await chat.reply('Thanks for the review.');
  if (status !== 'rejected') return;
  const task = await chat.api.task(widget_id);
  await chat.run((run) => writeReport(run, task, comment || 'No comment was given.'), { task });
});

console.log('The task agent is listening.');
await bot.start();
