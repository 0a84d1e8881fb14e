import { Get } from '@nestjs/common';
import { Bot } from '../../bots/registry/bot.entity.js';
import { loadFiles } from '../../chat/files/attachments.js';
import { FilesService } from '../../chat/files/files.service.js';
import { CurrentPerson, PeopleController } from '../../people/identity/access/people-controller.js';
import type { Person } from '../../people/identity/access/person.js';
import { botActor } from '../../platform/actor.js';
import { Database } from '../../platform/database/database.js';
import { readRow } from '../../platform/database/row-statements.js';
import { forbidden } from '../../platform/errors.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { ResponseField } from '../../platform/input/field.js';
import { PathId } from '../../platform/input/input.pipe.js';
import { list, object, text } from '../../platform/input/rules.js';
import { ApprovalsService } from '../approvals/approvals.service.js';

class HeldFile {
  @ResponseField(text()) fileName!: string;
  @ResponseField(text()) mimeType!: string;
  @ResponseField(text(), { description: 'Signed, and good for a short time.' }) url!: string;
}

class HeldFilesView {
  @ResponseField(list(object(HeldFile))) files!: HeldFile[];
}

/** Until they are on a message, the files of a personal result are the bot's own, and no other route shows them. */
@PeopleController('approvals/:id/held-files', 'approvals')
export class HeldFilesController {
  constructor(
    private readonly database: Database,
    private readonly approvals: ApprovalsService,
    private readonly files: FilesService,
  ) {}

  @Get()
  @Endpoint({ summary: 'See the files of a result that you are asked to share', returns: HeldFilesView })
  async read(@CurrentPerson() person: Person, @PathId() id: string): Promise<HeldFilesView> {
    const { approverIds, botId, toolCall } = await this.approvals.find(this.database, person, id);
    if (!approverIds.includes(person.id))
      throw forbidden('Only the person whose account fetched them may see these files.');
    const ids = toolCall?.heldResult?.givenFileIds ?? [];
    const bot = botActor(await readRow(this.database, Bot, botId));
    const files: HeldFile[] = [];
    for (const { id, fileName, mimeType } of (await loadFiles(this.database, ids))(ids))
      files.push({ fileName, mimeType, url: (await this.files.downloadUrl(bot, { id })).url });
    return { files };
  }
}
