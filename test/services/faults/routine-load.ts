import { Person } from '../../support/cast';
import { hostedBot } from '../../support/hosting';
import { eventually, times } from '../../support/wait';
import { Callers } from './callers';
import { followByPoll } from './chat-load';
import { endedRuns } from './hosted-load';

const ROUTINES = 10;
const MINUTE_MS = 60_000;

/** An outside bot's routines are due every minute, and a hosted bot's routine is run by hand every second. */
export async function startRoutineLoad(ada: Person, callers: Callers) {
  const add = async (botId: string, conversationId: string, cron: string) =>
    ada.post(`/bots/${botId}/routines`, {
      name: 'Report',
      prompt: 'Report.',
      cron,
      timeZone: 'UTC',
      conversationId,
    });

  const outside = await ada.createBot('Clock');
  const dm = await ada.openDm(outside);
  const routines = await Promise.all(times(ROUTINES, () => add(outside.id, dm, '* * * * *')));
  const fired = followByPoll(callers, outside);

  const hosted = await hostedBot(ada, { name: 'Reporter' });
  const { id } = await add(hosted.id, hosted.dm, '0 0 29 2 *');
  let acknowledged = 0;
  callers.keepWriting(1000, async (count) => {
    await callers.post(ada, `/bots/${hosted.id}/routines/${id}/run`, {}, `run-${count}`);
    acknowledged++;
  });

  async function verify(waitMs: number) {
    for (const routine of routines) {
      const first = Date.parse(routine.nextRunAt);
      const dueTimes = () =>
        fired.filter(({ routine_id }) => routine_id === routine.id).map(({ due_at }) => Date.parse(due_at));
      await eventually(() => dueTimes().at(-1)! > Date.now() - MINUTE_MS, waitMs);
      // No wave keeps both nodes down for a minute, so no due time is skipped.
      expect(dueTimes()).toEqual(times(dueTimes().length, (minute) => first + minute * MINUTE_MS));
    }
    await endedRuns(ada, hosted.id, acknowledged, waitMs);
    return `${fired.length + acknowledged} routine firings`;
  }

  return { verify };
}
