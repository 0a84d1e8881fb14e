import { BookOpen, Info, Plus, Upload } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { api } from '../api/client';
import { useList } from '../api/hooks';
import { refresh } from '../api/query-client';
import type { Bot, KnowledgeDocument } from '../api/types';
import { t } from '../i18n/translate';
import { formatBytes, formatDate } from '../lib/format';
import { Button } from '../ui/button';
import { FormDialog } from '../ui/dialog';
import { Section } from '../ui/layout';
import { EmptyState, Loaded } from '../ui/states';
import { buttonColumn, Table } from '../ui/table';
import { AddFilesDialog, AddTextDialog, knowledgePath } from './knowledge-dialogs';
import { KnowledgeTrial } from './knowledge-trial';

export function KnowledgeTab({ bot }: { bot: Bot }): ReactNode {
  const path = knowledgePath(bot);
  const documents = useList<KnowledgeDocument>(path);
  const [adding, setAdding] = useState<'text' | 'files' | null>(null);
  const [removing, setRemoving] = useState<KnowledgeDocument | null>(null);
  return (
    <>
      <Section
        title={t('Knowledge')}
        description={t('A hosted bot searches these documents when it answers.')}
        action={
          <div className="row">
            <Button icon={Plus} onClick={() => setAdding('text')}>
              {t('Add text')}
            </Button>
            <Button tone="primary" icon={Upload} onClick={() => setAdding('files')}>
              {t('Add files')}
            </Button>
          </div>
        }
      >
        <div className="note warning">
          <Info />
          <span className="grow">
            {t('Whoever can ask this bot can get at everything in its documents.')}
          </span>
        </div>
        <Loaded query={documents}>
          {(rows) =>
            rows.length === 0 ? (
              <EmptyState icon={BookOpen} title={t('No documents')}>
                {t('Add a handbook, a price list or answers to common questions.')}
              </EmptyState>
            ) : (
              <Table
                label={t('Documents')}
                rows={rows}
                columns={[
                  { title: t('Name'), cell: ({ name }) => <bdi>{name}</bdi> },
                  { title: t('Text'), kind: 'number', cell: ({ textBytes }) => formatBytes(textBytes) },
                  { title: t('Added'), cell: ({ createdAt }) => formatDate(createdAt) },
                  buttonColumn<KnowledgeDocument>(
                    t('Remove'),
                    (row) => t('Remove {name}', { name: row.name }),
                    setRemoving,
                  ),
                ]}
              />
            )
          }
        </Loaded>
      </Section>
      {Boolean(documents.data?.length) && <KnowledgeTrial key={documents.data?.length} bot={bot} />}
      {adding === 'text' && <AddTextDialog bot={bot} onClose={() => setAdding(null)} />}
      {adding === 'files' && <AddFilesDialog bot={bot} onClose={() => setAdding(null)} />}
      {removing && (
        <FormDialog
          title={t('Remove {name}?', { name: removing.name })}
          description={t('Its text is erased. Answers that the bot has given stay.')}
          submitLabel={t('Remove')}
          isDestructive
          onSubmit={() => api.delete(`${path}/${removing.id}`).finally(() => refresh(path))}
          onClose={() => setRemoving(null)}
        />
      )}
    </>
  );
}
