// Answers with a model behind any OpenAI-compatible endpoint, and streams the answer into a run.
import { Bot } from 'botyard-sdk';
import { complete, costOf, modelFor } from './model.js';
import { promptFor } from './prompt.js';

const bot = new Bot();

async function answer(run, message, chat) {
  run.status('gathering_context');
  // Read for each answer, so that a change in the console applies at once.
  const [profile, history] = await Promise.all([chat.api.profile(), chat.history({ limit: 30 })]);
  const model = modelFor(profile.tier);
  const messages = promptFor(profile, history, message);

  run.status('thinking');
  let text = '';
  let usage;
  try {
    for await (const piece of complete(model, messages, run.signal)) {
      usage = piece.usage ?? usage;
      text += piece.text;
      if (piece.text) run.write(piece.text);
    }
  } finally {
    // An answer that was stopped or cut off has cost money too.
    if (usage || text) run.addCost(costOf(model, usage, messages, text));
  }
}

bot.onMessage(async (message, chat) => {
  if (!message.text.trim()) return chat.reply('I can read only text.');
  try {
    await chat.run((run) => answer(run, message, chat));
  } catch (error) {
    if (error.code !== 'spend_limit_reached') throw error;
    await chat.reply('I have reached my spending cap for this month.');
  }
});

// A missing setting ends the program now, and not at the first question.
modelFor((await bot.api.profile()).tier);
console.log('The LLM agent is listening.');
await bot.start();
