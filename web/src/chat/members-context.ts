import { createContext } from 'react';
import type { Contact } from '../api/types';
import type { Hinted } from './namesakes';

/** The members of the open conversation, for naming authors, mentions and reactions. */
export const MembersContext = createContext<Hinted<Contact>[]>([]);
