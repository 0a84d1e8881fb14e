// What Botyard says for a hosted bot: to people when an answer fails, and to the model when a call is not made.
import { isUuid } from '../../platform/input/rules.js';
import { UnreadableSecret } from '../../platform/outside/service-secrets.js';
import { Approval } from '../approvals/approval.entity.js';
import { FailureKind, ModelFailure } from '../models/client/model-failure.js';
import { StepStatus } from '../steps/step.entity.js';

/** Marks what Botyard says in a bot's name, so that no model takes it for its own earlier words. */
export const NOTICE_METADATA = JSON.stringify({ version: 1, kind: 'notice' });

/** Marks a further message of a long answer. */
export const continuationOf = (runId: string): string =>
  JSON.stringify({ version: 1, kind: 'continuation', run_id: runId });

export function continuedRunOf({ metadataJson }: { metadataJson: string | null }): string | undefined {
  const runId = metadataJson?.slice(-38, -2) ?? '';
  return isUuid(runId) && metadataJson === continuationOf(runId) ? runId : undefined;
}

export const NOT_SHARED =
  'I answer only my owner, because I am not shared with the team. My owner can change that in my profile.';

export const GUEST_HAS_NO_ACCOUNT =
  'This needs a tool that works with your own account, and a guest has none. If you are on the team, link this chat account in Botyard.';

/** Added to an answer. */
export const NOTES = {
  cut: "_This answer was cut at the model's output limit._",
  requestCut: '_The request is too long for the model, so its end was left out._',
  unreachable: (server: string): string =>
    `_The tool server ${server} could not be reached, so I answered without its tools._`,
  promptCut: (tokens: number): string =>
    `_The model's server read only ${tokens} tokens, so I sent what fits and left out the rest, oldest first. An administrator can raise the server's context size._`,
};

/** Why a hosted run failed, and who can mend it, for the person who asked. */
export interface Failure {
  errorCode:
    | 'no_model'
    | 'spend_limit_reached'
    | 'run_limit'
    | 'provider_error'
    | 'content_filter'
    | 'step_limit'
    | 'restored';
  text: string;
}

const ADMINISTRATOR_CAN = 'an administrator can check the provider under Organisation → Models.';

/** The failures without advice say themselves who can mend them. */
const MODEL_FAILURES: Record<FailureKind, [Failure['errorCode'], advice: string]> = {
  no_model: ['no_model', ''],
  cap: ['spend_limit_reached', ''],
  run_limit: ['run_limit', ''],
  content_filter: ['content_filter', 'You can try asking in other words.'],
  context: [
    'provider_error',
    "An administrator can correct the model's context size under Organisation → Models.",
  ],
  passing: ['provider_error', `You can ask again later. If it goes on, ${ADMINISTRATOR_CAN}`],
  lasting: ['provider_error', `To mend this, ${ADMINISTRATOR_CAN}`],
};

const stepLimit = (limit: string): Failure => ({
  errorCode: 'step_limit',
  text: `I stopped at the limit of ${limit} for one answer. You can ask for a smaller part of the work.`,
});

export const FAILURES = {
  modelCalls: (most: number): Failure => stepLimit(`${most} model calls`),
  toolCalls: (most: number): Failure => stepLimit(`${most} tool calls`),
  empty: {
    errorCode: 'provider_error',
    text: `The model gave an empty answer. ${MODEL_FAILURES.passing[1]}`,
  },
  onlyReasoning: {
    errorCode: 'provider_error',
    text: "The model reached its output limit before it wrote anything. An administrator can raise the tier's limit, or a spend cap that is nearly used up.",
  },
  keptFailing: {
    errorCode: 'provider_error',
    text: "This answer was interrupted too many times. You can ask again. If it goes on, the server's log has the cause.",
  },
  restored: {
    errorCode: 'restored',
    text: 'Botyard was restored from a backup that was taken during this answer. I may have done the work since, so check before you ask again.',
  },
} satisfies Record<string, Failure | ((most: number) => Failure)>;

/** Gives nothing for an error that another turn may not meet, such as a lost database connection. */
export function failureOf(error: unknown): Failure | undefined {
  if (error instanceof UnreadableSecret) return { errorCode: 'provider_error', text: error.message };
  if (!(error instanceof ModelFailure)) return undefined;
  const [errorCode, advice] = MODEL_FAILURES[error.kind];
  return { errorCode, text: `${error.message} ${advice}`.trim() };
}

/** How a call ended, and what the model is told in place of a result. */
export interface ToolOutcome {
  status: Exclude<StepStatus, 'running'>;
  output: string;
  /** The person whose words `output` quotes. */
  quotedId?: string;
  /** What its step shows in place of `output`. */
  shown?: string;
}

export const OWN_STEP = 'Fetched with your own account.';
export const PERSONAL_STEP = 'The result is for the person whose account fetched it.';

const notMade = (status: ToolOutcome['status'], cause: string): ToolOutcome => ({
  status,
  output: `The call was not made: ${cause}.`,
});

const NOT_ALLOWED = notMade('denied', 'you may not use this tool');

export const CALL_OUTCOMES = {
  notAllowed: NOT_ALLOWED,
  unreachable: notMade('failed', 'its server cannot be reached'),
  erased: notMade('cancelled', 'a message that it came from was deleted'),
  wrongArguments: (problem: string): ToolOutcome => notMade('failed', `its arguments are wrong: ${problem}`),
  lost: {
    status: 'unknown',
    output:
      'The call was begun, but its result was lost when the server restarted. It may or may not have taken effect, and it was not repeated.',
  } satisfies ToolOutcome,
  notConnected: notMade('denied', 'the person did not connect their account'),
  noAccount: notMade(
    'denied',
    'it needs a personal account, which a guest or a person who has left does not have',
  ),
  accountRefused: notMade('failed', 'its server refuses the account that the person has just connected'),
  withheld: (status: ToolOutcome['status']): ToolOutcome => ({
    status,
    output:
      'The call was sent, but the person did not agree to its result being used here. They can ask in a DM.',
  }),
  tooManyFiles: (most: number): ToolOutcome => ({
    status: 'failed',
    output: `The file was not attached: an answer may have ${most}.`,
  }),
  refused(because: 'policy' | 'denied' | 'expired', approval?: Approval): ToolOutcome {
    if (because === 'policy') return NOT_ALLOWED;
    if (because === 'expired') return notMade('denied', 'its approval expired before anyone decided');
    const denied = notMade('denied', 'a person denied it');
    if (!approval?.comment || !approval.decidedByUserId) return denied;
    const output = `${denied.output} Their comment: ${approval.comment}`;
    return { ...denied, output, quotedId: approval.decidedByUserId };
  },
};
