import { prepared, Queryable } from '../../platform/database/statement.js';
import type { Passage } from './passages.js';

export interface PassagePlace {
  documentId: string;
  /** Among its document's passages, from 0. */
  position: number;
}

export interface FoundPlace extends PassagePlace {
  /** It has more of the question's words than chance would give it. */
  matchesWords: boolean;
}

export interface DocumentPassage extends Passage, PassagePlace {
  documentName: string;
  documentUrl: string | null;
}

const READ_PASSAGES = prepared<DocumentPassage>(
  'read-passages',
  `SELECT document.id AS "documentId", name AS "documentName", url AS "documentUrl", position,
          passage -> 'headings' AS headings, passage ->> 'text' AS text
   FROM unnest($1::uuid[], $2::integer[]) WITH ORDINALITY AS wanted (document_id, position, place)
   CROSS JOIN LATERAL (SELECT * FROM knowledge_documents WHERE id = wanted.document_id LIMIT 1) document
   CROSS JOIN LATERAL (
     SELECT passages -> (position - first_position) AS passage FROM knowledge_segments
     WHERE document_id = wanted.document_id AND first_position <= position ORDER BY first_position DESC LIMIT 1) segment
   WHERE passage IS NOT NULL ORDER BY place`,
);

/** The passages at the places, in their order, without those that do not exist. */
export function readPassages(db: Pick<Queryable, 'run'>, places: PassagePlace[]): Promise<DocumentPassage[]> {
  return db.run(READ_PASSAGES, [
    places.map(({ documentId }) => documentId),
    places.map(({ position }) => position),
  ]);
}
