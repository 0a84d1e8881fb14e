import { Body, Delete, Get, Post, Query } from '@nestjs/common';
import { findOwnBot } from '../../bots/registry/bot-lookup.js';
import { CurrentPerson, PeopleController } from '../../people/identity/access/people-controller.js';
import type { Person } from '../../people/identity/access/person.js';
import { omit } from '../../platform/collections.js';
import { Database } from '../../platform/database/database.js';
import { invalid } from '../../platform/errors.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { Claim, Recall } from '../../platform/idempotency/claim.js';
import { IdempotencyKey } from '../../platform/idempotency/idempotency-key.js';
import { Idempotency } from '../../platform/idempotency/idempotency.js';
import { PathId } from '../../platform/input/input.pipe.js';
import { mapPage, Page, pageOf, PageQuery } from '../../platform/paging.js';
import { DocumentFiles } from './document-files.js';
import { KnowledgeDocument } from './document.entity.js';
import { KnowledgeSearch } from './knowledge-search.js';
import { AddDocument, DocumentView, documentView, FoundPassages, KnowledgeQuery } from './knowledge.dto.js';
import { KnowledgeService, MOST_DOCUMENTS, NewDocument } from './knowledge.service.js';

const RECALL_DOCUMENT: Recall<DocumentView, Omit<DocumentView, 'name'>> = {
  receiptOf: (document) => omit(document, 'name'),
  replay: async (tx, receipt) => {
    const kept = await tx.manager.findOneBy(KnowledgeDocument, { id: receipt.id });
    return { ...receipt, name: kept?.name ?? '' };
  },
};

@PeopleController('bots/:id/knowledge', 'knowledge')
export class KnowledgeController {
  constructor(
    private readonly database: Database,
    private readonly idempotency: Idempotency,
    private readonly knowledge: KnowledgeService,
    private readonly passages: KnowledgeSearch,
    private readonly files: DocumentFiles,
  ) {}

  @Get()
  @Endpoint({ summary: "List your bot's documents, newest first", returns: pageOf(DocumentView) })
  async list(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @Query() query: PageQuery,
  ): Promise<Page<DocumentView>> {
    return mapPage(await this.knowledge.list(this.database, person, id, query), documentView);
  }

  @Get('search')
  @Endpoint({ summary: 'See which passages your bot would find', returns: FoundPassages })
  async search(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @Query() { q }: KnowledgeQuery,
  ): Promise<FoundPassages> {
    await findOwnBot(this.database, person, id);
    return { passages: await this.passages.search(this.database, id, q) };
  }

  @Post()
  @Endpoint({
    summary: 'Give your bot a document',
    description: 'Whoever can ask the bot can get at what the document says.',
    returns: DocumentView,
    status: 201,
    idempotent: true,
    errors: {
      409: `The bot has ${MOST_DOCUMENTS} documents, or the idempotency key was used with another body.`,
    },
  })
  async add(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @Body() input: AddDocument,
    @IdempotencyKey() claim?: Claim,
  ): Promise<DocumentView> {
    // The file is read first, because a transaction does no I/O. A failure is thrown only inside the work, which a
    // repeat skips: its file is used up, yet it must get the first answer.
    const document = this.read(person, id, input);
    await Promise.allSettled([document]);
    return this.idempotency.once(
      claim,
      async (tx) => documentView(await this.knowledge.add(tx, person, await document)),
      RECALL_DOCUMENT,
    );
  }

  @Delete(':documentId')
  @Endpoint({ summary: 'Take a document from your bot' })
  remove(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @PathId('documentId') documentId: string,
  ): Promise<void> {
    return this.database.transaction((tx) => this.knowledge.remove(tx, person, id, documentId));
  }

  private async read(
    person: Person,
    botId: string,
    { name, text, fileId }: AddDocument,
  ): Promise<NewDocument> {
    await findOwnBot(this.database, person, botId);
    if (fileId) {
      const file = await this.files.read(person, fileId);
      if (text) throw invalid('text', 'must not be sent together with fileId');
      return { botId, fileId, name: name ?? file.name, text: file.text };
    }
    if (!text) throw invalid('text', 'is required without fileId');
    if (!name) throw invalid('name', 'is required with text');
    return { botId, name, text };
  }
}
