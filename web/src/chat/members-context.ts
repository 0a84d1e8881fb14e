import { createContext } from 'react';
import type { Member } from '../api/types';

/** The members of the open conversation, for naming mentions and reactions. */
export const MembersContext = createContext<Member[]>([]);
