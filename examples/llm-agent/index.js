// Answers with the organisation's model, through Botyard's gateway, and streams the answer into a run.
import { Bot } from 'botyard-sdk';
import OpenAI from 'openai';
import { promptFor } from './prompt.js';

const CAPPED = 'I have reached my spending cap for this month.';
const NOTES = {
  length: '\n\n_The answer was cut at its length limit._',
  content_filter: '\n\n_The model provider filtered this answer._',
};

const bot = new Bot();
// The bot's token is the key. Botyard holds the provider's, picks the model of the bot's tier, and meters the cost.
const openai = new OpenAI({
  baseURL: `${(process.env.BOTYARD_URL || 'http://localhost:3000').replace(/\/+$/, '')}/openai/v1`,
  apiKey: process.env.BOTYARD_TOKEN,
});

function ask(run, messages) {
  const options = { headers: { 'X-Botyard-Run-Id': run.id }, signal: run.signal };
  return openai.chat.completions.create({ model: 'default', messages, stream: true }, options);
}

async function answer(run, message, chat) {
  run.status('gathering_context');
  // Read for each answer, so that a change in the console applies at once.
  const [profile, history] = await Promise.all([chat.api.profile(), chat.history({ limit: 30 })]);

  run.status('thinking');
  const stream = await ask(run, promptFor(profile, history, message)).catch((error) => {
    if (error.code !== 'context_length_exceeded') throw error;
    return ask(run, promptFor(profile, [], message));
  });
  for await (const { choices } of stream) {
    const text = (choices[0].delta?.content ?? '') + (NOTES[choices[0].finish_reason] ?? '');
    if (text) run.write(text);
  }
}

/** Gives the run's final text for a refusal that is no fault of this program. */
function explain(error) {
  if (error.code === 'spend_limit_reached') return CAPPED;
  // The gateway closes the call of a run that was stopped, and may say so before the SDK has heard.
  if (error.code !== 'conflict') throw error;
}

bot.onMessage(async (message, chat) => {
  if (!message.text.trim()) return chat.reply('I can read only text.');
  try {
    await chat.run((run) => answer(run, message, chat).catch(explain));
  } catch (error) {
    if (error.code !== 'spend_limit_reached') throw error;
    await chat.reply(CAPPED);
  }
});

// Without model access this ends the program now, and not at the first question.
await openai.models.list();
console.log('The LLM agent is listening.');
await bot.start();
