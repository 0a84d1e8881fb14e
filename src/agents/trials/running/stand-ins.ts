import { isDeepStrictEqual } from 'node:util';
import { parseExact } from '../../../platform/exact-json.js';
import { ToolOutcome } from '../../hosting/wording.js';
import { SEARCH_KNOWLEDGE } from '../../tools/builtin/search-knowledge.js';
import { BUILTIN, ToolAddress } from '../../tools/tool.js';
import { RecordedResult } from '../cases/case.entity.js';
import { TriedCall } from '../trial.entity.js';

const UNRECORDED: ToolOutcome = {
  status: 'failed',
  output: 'The call was not made: its result is not available now.',
};

/** A change to a bot's documents is one of the things to be tried, and a search changes nothing. */
export function isRunInTrials({ serverId, name }: ToolAddress): boolean {
  return serverId === BUILTIN && name === SEARCH_KNOWLEDGE;
}

/** Answers the calls of one attempt at a case with its recorded results. */
export class StandIns {
  private readonly used = new Set<RecordedResult>();

  constructor(private readonly results: RecordedResult[]) {}

  /**
   * Results for the same arguments come in their order, and the last one repeats. A model seldom words a query the
   * same way twice, so an unused result of the tool serves next, unless it is an error, which may be the arguments'.
   */
  resultFor(tool: string, json: string): { outcome: ToolOutcome; answeredBy: TriedCall['answeredBy'] } {
    const input = parseExact(json);
    const ofTool = this.results.filter((result) => result.tool === tool);
    const exact = ofTool.filter(
      (result) => result.arguments && isDeepStrictEqual(parseExact(result.arguments), input),
    );
    const fitting = exact.length > 0 ? exact : ofTool.filter((result) => !result.arguments);
    const isUnused = (result: RecordedResult): boolean => !this.used.has(result);
    const chosen =
      fitting.find(isUnused) ??
      fitting.at(-1) ??
      ofTool.find((result) => isUnused(result) && !result.isError);
    if (!chosen) return { outcome: UNRECORDED, answeredBy: 'unrecorded' };
    this.used.add(chosen);
    return {
      outcome: { status: chosen.isError ? 'failed' : 'completed', output: chosen.result },
      answeredBy: fitting.length > 0 ? 'recorded' : 'recorded_for_other_arguments',
    };
  }
}
