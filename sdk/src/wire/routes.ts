import type { Modal } from './blocks.js';
import type { Schemas } from './generated.js';

/** Every JSON route that takes a bot's token, under `/api/v1`. */
export type Routes = Schemas['BotRoutes'];

export type HistoryQuery = Routes['GET /channels/{conversation_id}/messages']['query'];
export type RunChange = Schemas['UpdateRun'];
export type Step = Schemas['PutStep'];
export type NewTask = Pick<Schemas['CreateTask'], 'title' | 'description' | 'allowed_actions'>;
export type TaskChange = Omit<Schemas['ActOnTask'], 'sequence' | 'idempotency_key'>;
export type NewApproval = Omit<Schemas['AskApproval'], 'conversation_id' | 'agent_run_id'> & {
  /** The idempotency key. Default: one made from the event and the request. */
  key?: string;
};

export interface Outcome extends Pick<Schemas['Respond'], 'ephemeral_text'> {
  update_message?: Schemas['AnswerContent'] & { text: string };
  send_message?: Schemas['AnswerContent'] & { text: string };
  open_modal?: Modal;
  noop?: true;
}
