// What the loop needs of the world around it. A chat is one venue, and a trial another.
import { Bot } from '../../bots/registry/bot.entity.js';
import { Tier } from '../../bots/registry/profile.js';
import { Lease } from '../../platform/leased-work/lease.js';
import { RunState } from '../runs/run-lifecycle.js';
import { Offer, OfferedTool } from '../tools/toolbox.js';
import { HostedRun } from './hosted-run.entity.js';
import { PromptFacts } from './prompt/build-prompt.js';
import { PromptOrder } from './prompt/prompt-loader.js';
import { CallEntry } from './transcript-entry.entity.js';
import { NewEntry, RunSoFar } from './transcript.js';
import { Failure, ToolOutcome } from './wording.js';

/** What a step leaves the run to: another step, or nothing until a person decides or for good. */
export type Next = 'step' | 'rest';

/** What one write changes besides the transcript: what people are shown, and the hosted run. */
export interface Change {
  show: Pick<RunState, 'status'> & Partial<Omit<RunState, 'sequence'>>;
  store?: Partial<HostedRun>;
}

/** A call that has no result yet. */
export type OpenCall = Pick<CallEntry, 'id' | 'call' | 'status' | 'text' | 'isErased' | 'consentId'>;

/** The messages that an answer's entries are made from: the one that shows it, and those that asked for it. */
export interface Sources {
  answer: string[];
  request: string[];
}

export interface TextStream {
  add: (piece: string) => void;
  /** Forgets the text so far, before the model is asked again. */
  discard: () => Promise<void>;
}

/** One node's work on one answer, for as long as it holds the lease. */
export abstract class Answering {
  /** Its model calls are booked to the id. */
  abstract readonly run: Pick<HostedRun, 'id' | 'requesterId' | 'speakerIds'>;
  abstract readonly bot: Bot;
  abstract readonly progress: RunSoFar;
  /** Answers with the same key have the same history. */
  abstract readonly placeKey: string;
  /** Set where the bot's stored tier is not the one to use. */
  readonly tier?: Tier;
  /** What the model has streamed of the reply under way. */
  streamed: string = '';

  private isInCall: boolean = false;
  private isNodeStopping: boolean = false;

  constructor(
    /** Fires when the run ends, the lease is lost or the node stops. */
    readonly signal: AbortSignal,
    readonly lease: Lease,
  ) {}

  /** Stores how the work stands, with the entries that it has added to the transcript. */
  abstract record(change: Change, entries?: NewEntry[]): Promise<unknown>;

  abstract stream<Result>(work: (stream: TextStream) => Promise<Result>): Promise<Result>;

  /** The answer so far, if the model goes on with `last`. */
  textWith(last: string): string {
    return [...this.progress.texts, last.trim()].filter(Boolean).join('\n\n');
  }

  /** A stopping node hands the run back: at once, or else when the call under way has ended. */
  readonly handBack = (): void => {
    this.isNodeStopping = true;
    if (!this.isInCall) this.lease.interrupt();
  };

  /** Makes a model call or a tool call, which a stopping node does not start, and lets finish within its grace. */
  async call<Result>(work: () => Promise<Result>): Promise<Result> {
    this.signal.throwIfAborted();
    this.isInCall = true;
    try {
      return await work();
    } finally {
      this.isInCall = false;
      if (this.isNodeStopping) this.lease.interrupt();
    }
  }
}

/** Where an answer's prompt comes from, what carries out its calls, and where it goes. */
export interface Venue<Work extends Answering> {
  offer(turn: Work): Promise<Offer>;
  withFacts<Result>(
    turn: Work,
    order: Pick<PromptOrder, 'recipe' | 'tools'>,
    work: (facts: PromptFacts) => Promise<Result>,
  ): Promise<Result>;
  sourcesOf(turn: Work): Sources;

  nextCall(turn: Work): Promise<OpenCall | null>;
  /** Goes on with a call that has put a question to its requester. Gives nothing if it goes on as any other. */
  resume?(turn: Work, entry: OpenCall): Promise<Next | undefined>;
  /** Takes a call whose arguments are sound. It has no `tool` if that is no longer offered. */
  carryOut(turn: Work, entry: OpenCall, json?: string, tool?: OfferedTool): Promise<Next>;
  settle(turn: Work, entry: OpenCall, outcome: ToolOutcome, input?: string): Promise<Next>;

  hasFiles(turn: Work): boolean;
  complete(turn: Work, text: string): Promise<Next>;
  fail(turn: Work, failure: Failure): Promise<Next>;
}
