import { WORD_FORMS } from '../../chat/search/language/words.js';
import { prepared } from '../../platform/database/statement.js';

/** A word that is in more passages than this says little about any of them, so the rest are not read. */
const MOST_HITS_PER_WORD = 5000;

export const INSERT_PASSAGES = prepared(
  'insert-passages',
  `INSERT INTO knowledge_passages (document_id, position, text, words)
   SELECT $1, position, text, to_tsvector(${WORD_FORMS}, words)
   FROM json_to_recordset($2) AS passage (position integer, text text, words text)`,
);

/**
 * $1 the bot's documents, $2 how many passages they have, $3 the words, $4 a limit. It ranks as BM25 does: any
 * word may match, a rare one counts for more, and each repeat adds less than the last. The stock `russian`
 * configuration knows the English and Russian words, such as "what" and "как", that count only if there are no others.
 */
export const RANK_PASSAGES = `
  WITH asked AS (
    SELECT DISTINCT to_tsquery(${WORD_FORMS}, word) AS word, numnode(to_tsquery('russian', word)) > 0 AS is_telling
    FROM unnest($3::text[]) word
  ), hits AS (
    SELECT hit.*, count(*) OVER (PARTITION BY word) AS passages FROM asked CROSS JOIN LATERAL (
      SELECT document_id, position, ts_rank(words, word) AS weight FROM knowledge_passages
      WHERE document_id = ANY ($1) AND words @@ word LIMIT ${MOST_HITS_PER_WORD}) hit
    WHERE is_telling = (SELECT bool_or(is_telling) FROM asked)
  ), best AS (
    SELECT document_id, position, sum(weight * ln(1 + ($2::float8 - passages + 0.5) / (passages + 0.5))) AS score
    FROM hits GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT $4
  )
  SELECT document_id AS "documentId", name AS "documentName", text
  FROM best JOIN knowledge_passages USING (document_id, position) JOIN knowledge_documents ON id = document_id
  ORDER BY score DESC, document_id, position`;
