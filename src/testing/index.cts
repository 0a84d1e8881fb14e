import { ModelScript } from './model-script.cjs';
import { ScriptedModel } from './scripted-model.cjs';
import { StartOptions, TestBotyard } from './test-botyard.cjs';

export type * from './model-script.cjs';
export type { Program } from './program.cjs';
export type { ScriptedModel } from './scripted-model.cjs';
export type { TestBot } from './test-bot.cjs';
export type { NewBot, StartOptions, TestBotyard } from './test-botyard.cjs';
export type { SayOptions, TestChat } from './test-chat.cjs';
export type { TestPerson } from './test-person.cjs';
export type * from './views.cjs';

/** Starts a throw-away server. It takes a few seconds, so share one between the tests of a file. */
export function startBotyard(options?: StartOptions): Promise<TestBotyard> {
  return TestBotyard.start(options);
}

/** Starts a scripted model by itself. `botyard.useScriptedModel()` also puts it behind every tier. */
export function startScriptedModel(script?: ModelScript): Promise<ScriptedModel> {
  return ScriptedModel.start(script);
}
