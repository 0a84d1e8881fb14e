import { createContext } from 'react';

/** Whether the open conversation is archived, so that messages offer nothing that would add to it. */
export const IsArchivedContext = createContext<boolean>(false);
