/** What other modules' SQL may read of bots. PostgreSQL plans it as it would the table itself. */
export const BOTS_SQL = '(SELECT id, name, avatar, event_types, is_active FROM bots)';
