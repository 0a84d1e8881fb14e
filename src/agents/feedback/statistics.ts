import { ObjectLiteral, SelectQueryBuilder } from 'typeorm';
import { Revision } from '../../bots/registry/revisions/revision.entity.js';
import { cappedSum } from '../../bots/registry/spend/spend.sql.js';
import { Message } from '../../chat/messages/message.entity.js';
import { firstIdAt } from '../../platform/database/row.js';
import { Queryable } from '../../platform/database/statement.js';
import { DAY_MS } from '../../platform/time.js';
import { ModelCall } from '../models/meter/model-call.entity.js';
import { AgentRun } from '../runs/agent-run.entity.js';
import { Figures, Statistics } from './feedback.dto.js';
import { Mark } from './mark.entity.js';

const NOTHING: Figures = { answers: 0, failures: 0, costMicroCents: 0, medianMs: null, good: 0, bad: 0 };

/** Rows that are counted, with SQL expressions for when each began and for the figures that they give. */
interface Counted {
  rows: SelectQueryBuilder<ObjectLiteral>;
  beganAt: string;
  figures: Partial<Record<keyof Figures, string>>;
}

/** The Mondays of the last weeks in UTC, the latest first. */
function mondays(weeks: number): Date[] {
  const today = new Date(new Date().toISOString().slice(0, 10));
  const latest = today.getTime() - ((today.getUTCDay() + 6) % 7) * DAY_MS;
  return Array.from({ length: weeks }, (_, back) => new Date(latest - back * 7 * DAY_MS));
}

function runs({ manager }: Queryable): Counted {
  const metered = manager
    .createQueryBuilder(ModelCall, 'call')
    .select('coalesce(sum(call.cost_micro_cents), 0)')
    .where('call.agent_run_id = counted.id');
  const took = 'greatest(0, extract(epoch FROM counted.completed_at - counted.created_at) * 1000)';
  const ofAnswers = "FILTER (WHERE counted.status = 'completed')";
  return {
    rows: manager.createQueryBuilder(AgentRun, 'counted'),
    beganAt: 'counted.created_at',
    figures: {
      answers: `count(*) ${ofAnswers}::integer`,
      failures: "count(*) FILTER (WHERE counted.status IN ('failed', 'expired'))::integer",
      costMicroCents: cappedSum(`sum(counted.cost_micro_cents + (${metered.getQuery()}))`),
      medianMs: `round(percentile_cont(0.5) WITHIN GROUP (ORDER BY ${took}) ${ofAnswers})`,
    },
  };
}

function marks({ manager }: Queryable): Counted {
  return {
    rows: manager
      .createQueryBuilder(Mark, 'counted')
      .innerJoin(Message, 'answer', 'answer.id = counted.message_id')
      .leftJoin(AgentRun, 'run', 'run.id = counted.run_id'),
    beganAt: 'coalesce(run.created_at, answer.created_at)',
    figures: {
      good: "count(*) FILTER (WHERE counted.rating = 'good')::integer",
      bad: "count(*) FILTER (WHERE counted.rating = 'bad')::integer",
    },
  };
}

/** A bot's figures since a time, with a row for each value of the SQL expressions that `groupOf` names. */
async function figuresBy<Group>(
  db: Queryable,
  botId: string,
  since: Date,
  groupOf: (beganAt: string) => Record<keyof Group, string>,
): Promise<(Group & Figures)[]> {
  const joined = new Map<string, Group & Figures>();
  for (const { rows, beganAt, figures } of [runs(db), marks(db)]) {
    const group = groupOf(beganAt);
    rows
      .select([])
      .leftJoin(Revision, 'revision', 'revision.id = counted.revision_id')
      // The bound on ids adds nothing to that on time, but it has an index.
      .where(`counted.bot_id = :botId AND ${beganAt} >= :since AND counted.id >= :firstId`, {
        botId,
        since,
        firstId: firstIdAt(since.getTime() - DAY_MS),
      })
      .groupBy(Object.values(group).join());
    for (const [name, sql] of Object.entries({ ...group, ...figures })) rows.addSelect(sql, name);
    for (const row of await rows.getRawMany<Group>()) {
      const key = Object.keys(group)
        .map((name) => row[name as keyof Group])
        .join();
      joined.set(key, { ...NOTHING, ...joined.get(key), ...row });
    }
  }
  return [...joined.values()];
}

/** An answer counts in the week and the revision in which it began, and its marks with it. */
export async function statisticsOf(db: Queryable, botId: string, weeks: number): Promise<Statistics> {
  const starts = mondays(weeks);
  const since = starts.at(-1) as Date;
  const busyWeeks = await figuresBy<{ week: string }>(db, botId, since, (beganAt) => ({
    week: `to_char(date_trunc('week', ${beganAt} AT TIME ZONE 'UTC'), 'YYYY-MM-DD')`,
  }));
  const revisions = await figuresBy<{ revisionId: string | null; number: number | null }>(
    db,
    botId,
    since,
    () => ({
      revisionId: 'revision.id',
      number: 'revision.number',
    }),
  );
  return {
    byWeek: starts
      .map((start) => start.toISOString().slice(0, 10))
      .map((week) => busyWeeks.find((row) => row.week === week) ?? { week, ...NOTHING }),
    byRevision: revisions.sort((one, other) => (other.number ?? 0) - (one.number ?? 0)),
  };
}
