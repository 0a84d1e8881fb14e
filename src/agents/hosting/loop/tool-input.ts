import { MOST_TEXT } from '../../../chat/messages/own-message.js';
import { countCodePoints, isObject } from '../../../platform/input/rules.js';
import { ToolInput } from '../../tools/tool.js';

/** A call's arguments as they will be shown and sent, or else why they cannot be. */
export function readToolInput(source: string): { input: ToolInput; json: string } | { problem: string } {
  try {
    const input: unknown = JSON.parse(source);
    if (!isObject(input)) return { problem: 'they must be a JSON object' };
    const json = JSON.stringify(input);
    if (countCodePoints(json) <= MOST_TEXT) return { input, json };
    return {
      problem: `they must be at most ${MOST_TEXT} characters long, so that a person can read them whole`,
    };
  } catch {
    return { problem: 'they are not valid JSON' };
  }
}
