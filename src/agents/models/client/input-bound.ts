import { Prompt } from './chat.js';

const IMAGE_TOKENS = 50_000;
/** What a chat template adds: a system prompt of its own, marks around each message, and how to call tools. */
const TEMPLATE_TOKENS = { call: 512, message: 16, tools: 1024 };

/** The most tokens that a prompt can be. A token is at least one byte, whatever the model. `json` is the prompt's. */
export function inputBound({ messages, tools }: Prompt, json: string): number {
  let tokens = Buffer.byteLength(json) + TEMPLATE_TOKENS.call + (tools ? TEMPLATE_TOKENS.tools : 0);
  for (const { content } of messages) {
    tokens += TEMPLATE_TOKENS.message;
    for (const part of Array.isArray(content) ? content : [])
      if (part.type === 'image_url') tokens += IMAGE_TOKENS - Buffer.byteLength(part.image_url.url);
  }
  return tokens;
}
