import type { ReactNode } from 'react';
import { isCron, nextAfter, type Schedule } from '../../../../src/agents/routines/schedule';
import { t } from '../../i18n/translate';
import { formatInZone } from '../../lib/format';
import { SelectField, TextField } from '../../ui/fields';
import { useField } from '../../ui/form-draft';
import { CUSTOM, readCron, REPEATS, writeCron } from './repeats';

/** Gives its form the fields `cron` and `timeZone`. */
export function ScheduleFields({ saved }: { saved: Schedule }): ReactNode {
  const simple = readCron(saved.cron);
  // A draft named `cron=…` counts as a change of the field `cron`.
  const [repeat, setRepeat] = useField<string>('cron=repeat', simple?.repeat.value ?? CUSTOM);
  const [time, setTime] = useField<string>('cron=time', simple?.time ?? '09:00');
  const [custom, setCustom] = useField<string>('cron=custom', saved.cron);
  const [timeZone] = useField<string>('timeZone', saved.timeZone);
  const cron = repeat === CUSTOM ? custom.trim().replace(/\s+/g, ' ') : writeCron(repeat, time);
  const zones = new Set([saved.timeZone, 'UTC', ...Intl.supportedValuesOf('timeZone')]);
  return (
    <>
      <div className="columns">
        <SelectField
          label={t('Repeat')}
          value={repeat}
          options={[...REPEATS, { value: CUSTOM, label: t('By a cron expression') }]}
          onChange={({ target }) => setRepeat(target.value)}
        />
        {repeat === CUSTOM ? (
          <TextField
            label={t('Cron expression')}
            value={custom}
            hint={t('Minute, hour, day, month, weekday.')}
            onChange={({ target }) => setCustom(target.value)}
            required
          />
        ) : (
          <TextField
            label={t('At')}
            type="time"
            value={time}
            onChange={({ target }) => setTime(target.value)}
            required
          />
        )}
      </div>
      <input type="hidden" name="cron" value={cron} />
      <SelectField
        label={t('Time zone')}
        name="timeZone"
        defaultValue={saved.timeZone}
        options={[...zones].map((zone) => ({ value: zone, label: zone.replaceAll('_', ' ') }))}
      />
      <p className="hint" role="status">
        {isCron(cron)
          ? t('Next: {times}', { times: nextThree({ cron, timeZone }).join(' · ') })
          : t('This names no time yet.')}
      </p>
    </>
  );
}

function nextThree(schedule: Schedule): string[] {
  const first = nextAfter(schedule, new Date());
  const second = nextAfter(schedule, first);
  return [first, second, nextAfter(schedule, second)].map((time) => formatInZone(schedule.timeZone, time));
}
