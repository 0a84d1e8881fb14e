import { ChatMessage, ToolCall } from '../../models/client/chat.js';
import { Round } from '../hosted-answer.entity.js';
import { readToolInput } from '../loop/tool-input.js';

/** What an image takes of a model's context, in the bytes of text that would take as much. */
const IMAGE_SIZE = 4500;
const MESSAGE_OVERHEAD = 16;
const SHORTEST_CUT = 200;
const CUT_NOTE = '\n[The rest is left out: it does not fit.]';
const OPENING: Utterance = {
  role: 'user',
  text: '[Whatever came before this point is not shown.]',
  images: [],
};

/** One message of the conversation, in the words that the model gets. */
export interface Utterance {
  role: 'user' | 'assistant';
  text: string;
  /** `data:` URLs. */
  images: string[];
}

export interface PromptFacts {
  system: string;
  /** Oldest first. */
  history: Utterance[];
  /** What is being answered. */
  request: Utterance;
  rounds: Round[];
  /** The most that the messages may take, in bytes. */
  room: number;
}

export function sizeOfUtterance({ text, images }: Utterance): number {
  return MESSAGE_OVERHEAD + Buffer.byteLength(text) + images.length * IMAGE_SIZE;
}

export function sizeOf(messages: ChatMessage[]): number {
  const sizes = messages.flatMap(({ content, tool_calls: calls = [] }) => [
    MESSAGE_OVERHEAD,
    ...(Array.isArray(content) ? content : [{ type: 'text', text: content ?? '' } as const]).map((part) =>
      part.type === 'text' ? Buffer.byteLength(part.text) : IMAGE_SIZE,
    ),
    ...calls.map(
      (call) => MESSAGE_OVERHEAD + Buffer.byteLength(call.function.name + call.function.arguments),
    ),
  ]);
  return sizes.reduce((sum, size) => sum + size, 0);
}

function cut(text: string, bytes: number): string {
  if (Buffer.byteLength(text) <= bytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bytes - CUT_NOTE.length));
  return text.slice(0, read) + CUT_NOTE;
}

/** Some chat templates refuse two turns of one role in a row, or an assistant's turn first. */
function alternating(utterances: Utterance[]): ChatMessage[] {
  const turns: Utterance[] = [];
  for (const next of utterances[0]?.role === 'assistant' ? [OPENING, ...utterances] : utterances) {
    const last = turns.at(-1);
    if (last?.role !== next.role) turns.push({ ...next });
    else
      Object.assign(last, { text: `${last.text}\n\n${next.text}`, images: [...last.images, ...next.images] });
  }
  return turns.map(({ role, text, images }) => ({
    role,
    content:
      images.length === 0
        ? text
        : [
            { type: 'text', text },
            ...images.map((url) => ({ type: 'image_url', image_url: { url } }) as const),
          ],
  }));
}

function toolMessages(rounds: Round[], longest: number): ChatMessage[] {
  return rounds.flatMap(({ text, calls }): ChatMessage[] => [
    // Some servers parse the arguments of earlier calls, and refuse the whole prompt if they are not JSON.
    {
      role: 'assistant',
      content: cut(text, longest) || null,
      tool_calls: calls.map(({ request }) => withSoundArguments(request)),
    },
    ...calls.map(
      ({ request, result = '' }) =>
        ({ role: 'tool', tool_call_id: request.id, content: cut(result, longest) }) as const,
    ),
  ]);
}

function withSoundArguments(call: ToolCall): ToolCall {
  return 'problem' in readToolInput(call.function.arguments)
    ? { ...call, function: { ...call.function, arguments: '{}' } }
    : call;
}

/**
 * The request and every tool call with its result always go in, with their longest texts cut until they fit. The
 * room that is left goes to the history, newest first.
 */
export function buildPrompt({ system, history, request, rounds, room }: PromptFacts): ChatMessage[] {
  const assemble = (earlier: Utterance[], longest: number): ChatMessage[] => [
    { role: 'system', content: system },
    ...alternating([...earlier, { ...request, text: cut(request.text, longest) }]),
    ...toolMessages(rounds, longest),
  ];

  let longest = Math.max(SHORTEST_CUT, Math.floor(room));
  while (longest > SHORTEST_CUT && sizeOf(assemble([], longest)) > room)
    longest = Math.max(SHORTEST_CUT, Math.floor(longest * 0.8));

  let left = room - sizeOf(assemble([], longest)) - sizeOfUtterance(OPENING);
  const firstLeftOut = history.findLastIndex((utterance) => (left -= sizeOfUtterance(utterance)) < 0);
  return assemble(history.slice(firstLeftOut + 1), longest);
}
