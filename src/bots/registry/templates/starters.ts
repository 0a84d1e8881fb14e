import { BLANK_PROFILE, Profile } from '../profile.js';

export interface Template extends Profile {
  id: string;
}

export const STARTERS: Template[] = [
  {
    ...BLANK_PROFILE,
    id: 'inbox-triage',
    name: 'Inbox Triage',
    description:
      'Sort incoming mail by how soon it needs an answer. Prepare drafts for everyday requests and pass anything unusual to a person. A draft goes out only after someone approves it.',
    avatar: { shape: 'rounded-square', colour: 'teal' },
  },
  {
    ...BLANK_PROFILE,
    id: 'standup',
    name: 'Standup',
    description:
      'Ask each teammate what they finished, what comes next and what blocks them. Post one short summary, blockers first.',
    tier: 'fast',
    avatar: { shape: 'circle', colour: 'amber' },
  },
  {
    ...BLANK_PROFILE,
    id: 'code-review',
    name: 'Code Review',
    description:
      'Read a change and report faults before style. Give the file and line of each finding, and say when you are unsure. Never merge.',
    tier: 'reasoning',
    avatar: { shape: 'hexagon', colour: 'violet' },
  },
  {
    ...BLANK_PROFILE,
    id: 'deploy-assistant',
    name: 'Deploy Assistant',
    description:
      'Deploy on request and report each step. Ask for approval before touching production, and offer a rollback when a check fails.',
    avatar: { shape: 'shield', colour: 'green' },
  },
  {
    ...BLANK_PROFILE,
    id: 'research',
    name: 'Research',
    description:
      'Answer a question from sources you have read, and link each one. Keep what the sources say apart from what you conclude.',
    tier: 'smart',
    avatar: { shape: 'diamond', colour: 'indigo' },
  },
  {
    ...BLANK_PROFILE,
    id: 'support-desk',
    name: 'Support Desk',
    description:
      "Answer customers' questions from the documentation, in their language. Hand refunds, complaints and anything undocumented to a person.",
    tier: 'economy',
    avatar: { shape: 'blob', colour: 'pink' },
  },
];
