import type { ReactNode } from 'react';
import { underCeiling } from '../../../src/bots/settings/local-execution';
import { api, collect } from '../api/client';
import { useList, useResource } from '../api/hooks';
import { refresh } from '../api/query-client';
import type { Bot, BotTool, Choice, UsableToolServer } from '../api/types';
import { t } from '../i18n/translate';
import { useAction } from '../lib/use-action';
import { choicesUpTo } from '../organisation/local-execution';
import { ToolSummary } from '../organisation/tool-summary';
import { Select } from '../ui/fields';
import { Section } from '../ui/layout';
import { Loaded } from '../ui/states';
import { Table } from '../ui/table';

type Address = Pick<BotTool, 'serverId' | 'name'>;
type Change = Address & { policy?: string; approver?: string };

const NOT_GIVEN: Choice = { value: '', label: t('Not given') };
const APPROVERS: Choice[] = [
  { value: 'owner', label: t('Ask me') },
  { value: 'requester', label: t('Ask the requester') },
];

const isSame = (one: Address, other: Address): boolean =>
  one.serverId === other.serverId && one.name === other.name;

const unchosen = (address: Address): Choice =>
  isSame(address, { serverId: 'builtin', name: 'search_knowledge' })
    ? { ...NOT_GIVEN, label: t('If it has knowledge') }
    : NOT_GIVEN;

/** The API replaces the whole list, and refuses a tool that has since gone or whose ceiling has fallen. */
async function save(path: string, change: Change): Promise<void> {
  const [{ tools: saved }, servers] = await Promise.all([
    api.get<{ tools: BotTool[] }>(path),
    collect<UsableToolServer>('/tool-servers'),
  ]);
  const others = saved
    .filter((tool) => !isSame(tool, change))
    .flatMap((tool) => withinCeiling(tool, servers));
  const [before] = saved
    .filter((tool) => isSame(tool, change))
    .flatMap((tool) => withinCeiling(tool, servers));
  await api.put(path, {
    tools: change.policy === NOT_GIVEN.value ? others : [...others, { ...before, ...change }],
  });
  await refresh(path);
}

function withinCeiling(given: BotTool, servers: UsableToolServer[]): BotTool[] {
  const tool = servers.find(({ id }) => id === given.serverId)?.tools.find(({ name }) => name === given.name);
  return tool ? [{ ...given, policy: underCeiling(given.policy, tool.ceiling) }] : [];
}

export function ToolsTab({ bot }: { bot: Bot }): ReactNode {
  const path = `/bots/${bot.id}/tools`;
  const servers = useList<UsableToolServer>('/tool-servers');
  const given = useResource<{ tools: BotTool[] }>(path);
  const change = useAction((wanted: Change) => save(path, wanted), { done: t('Saved'), queue: path });
  return (
    <>
      <Section
        title={t('Tools')}
        description={t(
          'While Botyard hosts this bot, whoever can ask it can have it use these. Administrators add servers and set each tool’s ceiling.',
        )}
      />
      <Loaded query={given}>
        {({ tools }) => (
          <Loaded query={servers}>
            {(all) =>
              all.map((server) => (
                <ServerTools key={server.id} server={server} given={tools} onChange={change.mutate} />
              ))
            }
          </Loaded>
        )}
      </Loaded>
    </>
  );
}

interface ServerToolsProps {
  server: UsableToolServer;
  given: BotTool[];
  onChange: (change: Change) => void;
}

function ServerTools({ server, given, onChange }: ServerToolsProps): ReactNode {
  const rows = server.tools.map((tool) => {
    const address = { serverId: server.id, name: tool.name };
    const choice = given.find((each) => isSame(each, address));
    return {
      id: tool.name,
      tool,
      address,
      approver: choice?.approver,
      policy: choice && underCeiling(choice.policy, tool.ceiling),
    };
  });
  return (
    <Section
      title={server.name}
      description={
        server.availableTo === 'admins' && t('A call for anyone but an administrator always asks you.')
      }
    >
      <Table
        label={t('Tools of {name}', { name: server.name })}
        rows={rows}
        columns={[
          { title: t('Tool'), cell: ({ tool }) => <ToolSummary tool={tool} /> },
          {
            title: t('Policy'),
            cell: ({ tool, address, policy, approver }) => (
              <div className="tool-choice">
                <Select
                  aria-label={t('Policy for {name}', { name: tool.name })}
                  value={policy ?? NOT_GIVEN.value}
                  options={[unchosen(address), ...choicesUpTo(tool.ceiling)]}
                  onChange={({ target }) => onChange({ ...address, policy: target.value })}
                />
                {policy === 'ask_every_time' && (
                  <Select
                    aria-label={t('Approver of {name}', { name: tool.name })}
                    value={approver}
                    options={APPROVERS}
                    onChange={({ target }) => onChange({ ...address, approver: target.value })}
                  />
                )}
              </div>
            ),
          },
        ]}
      />
    </Section>
  );
}
