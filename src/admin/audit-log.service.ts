import { Injectable } from '@nestjs/common';
import { MoreThanOrEqual } from 'typeorm';
import { AuditEntry } from '../people/audit/audit-entry.entity.js';
import { Person } from '../people/identity/access/person.js';
import { Database } from '../platform/database/database.js';
import { mapPage, Page, readPage } from '../platform/paging.js';
import { AuditEntryView, AuditQuery } from './audit-log.dto.js';

function entryView({
  id,
  createdAt,
  actorUserId,
  action,
  targetType,
  targetId,
  changes,
}: AuditEntry): AuditEntryView {
  return { id, createdAt, actorUserId, action, targetType, targetId, changes };
}

@Injectable()
export class AuditLogService {
  constructor(private readonly database: Database) {}

  async list({ organisationId }: Person, query: AuditQuery): Promise<Page<AuditEntryView>> {
    const { actorUserId, targetId, action, since } = query;
    const rows = this.database.manager.createQueryBuilder(AuditEntry, 'entry').where({
      organisationId,
      ...(actorUserId && { actorUserId }),
      ...(targetId && { targetId }),
      ...(action && { action }),
      ...(since && { createdAt: MoreThanOrEqual(new Date(since)) }),
    });
    return mapPage(await readPage(rows, query, 'newest first'), entryView);
  }
}
