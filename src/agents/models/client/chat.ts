/** The parts of OpenAI's chat completions that Botyard sends, in their own names. */

export type ContentPart =
  { type: 'text'; text: string } | { type: 'image_url'; image_url: { url: string; detail?: string } };

export interface ToolCall {
  id: string;
  type: 'function';
  function: { name: string; arguments: string };
  /** Gemini signs a call here, and refuses a conversation that comes back without it. */
  extra_content?: object;
}

export interface ChatMessage {
  role: 'system' | 'developer' | 'user' | 'assistant' | 'tool';
  content?: string | ContentPart[] | null;
  name?: string;
  tool_calls?: ToolCall[];
  tool_call_id?: string;
  /** Some providers want their own reasoning back along with a tool's result. */
  reasoning_content?: string;
}

export interface FunctionTool {
  type: 'function';
  function: { name: string; description?: string; parameters?: object; strict?: boolean };
}

/** A request less its model, its output limit and its streaming, which the client sets. */
export interface Prompt {
  messages: ChatMessage[];
  tools?: FunctionTool[];
  [setting: string]: unknown;
}
