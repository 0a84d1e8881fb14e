/** What other modules' SQL may read of people. PostgreSQL plans it as it would the table itself. */
export const PEOPLE_SQL = '(SELECT id, name, is_active FROM users)';
