import { Injectable } from '@nestjs/common';
import { Approval } from '../../agents/approvals/approval.entity.js';
import { whoCanDecide } from '../../agents/approvals/approvers.js';
import { loadParticipant, loadParticipants } from '../../chat/conversations/participants.js';
import { type Locale, User } from '../../people/identity/users/user.entity.js';
import { Settings } from '../../platform/config/settings.js';
import { Database } from '../../platform/database/database.js';
import { readRow } from '../../platform/database/row-statements.js';
import { Queryable } from '../../platform/database/statement.js';
import { OpenBridge } from '../connections.js';
import { AccountLink } from '../links/link.entity.js';
import { AccountLinksService } from '../links/links.service.js';
import { hyperlink, literal } from '../markdown.js';
import { Mirror, MirroredPost, Seat } from '../mirrors/mirror.entity.js';
import { realmOf } from '../mirrors/senders.js';
import { Button, Platform, PlatformFailure, Post, unlessRefused } from '../platform.js';
import { Wording, WORDINGS } from '../wording.js';
import { OutboxEntry, Queued } from './outbox-entry.entity.js';

/** What would hide or reorder text, or end the block of code that it is in. */
const UNSHOWABLE = /[^\P{C}\n\t]|[\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]|`(?=``)/gu;

/** Shows every character for what it is. In JSON, the escapes mean the same as what they replace. */
function exactly(text: string): string {
  const escaped = (found: string): string =>
    found.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `\`\`\`\n${text.replace(UNSHOWABLE, escaped)}\n\`\`\``;
}

/** Signing in needs a browser, and a personal result must not be posted to ask whether it may be. */
const isAboutOwnAccount = ({ toolCall }: Approval): boolean =>
  Boolean(toolCall?.connectServerId ?? toolCall?.heldResult);

/** In the console too, a conversation's other members do not see a call's arguments. */
export function hidesArguments({ toolCall }: Approval, { peerId }: Mirror): boolean {
  return peerId === null && toolCall !== null && toolCall.inputJson !== '{}';
}

function headingOf({ title, toolCall }: Approval, wording: Wording): string {
  return `**${literal(toolCall ? wording.ofServer().translate(title) : title)}**`;
}

/** All that an approver must read, or nothing if one post cannot hold it. */
export async function wholeQuestion(
  db: Queryable,
  approval: Approval,
  platform: Platform,
  locale: Locale,
): Promise<string | undefined> {
  if (isAboutOwnAccount(approval)) return undefined;
  const { description, machineName, toolCall } = approval;
  const requester = toolCall?.requesterId && (await loadParticipant(db, toolCall.requesterId));
  const textIn = (wording: Wording): string => {
    const details = toolCall
      ? [literal(wording.ofServer().translate(description)), exactly(toolCall.inputJson)]
      : [description && exactly(description)];
    const remarks = [
      requester && wording.askedBy(literal(requester.name)),
      toolCall?.account === 'personal' && wording.personalAccount,
      toolCall?.account === 'shared' && wording.sharedAccount,
      toolCall?.outsideText?.length &&
        wording.afterOutsideText(toolCall.outsideText.map((kind) => wording.outsideText[kind]).join(', ')),
    ];
    const heading = `${headingOf(approval, wording)}${machineName ? ` (${literal(machineName)})` : ''}`;
    return [heading, ...details, remarks.filter(Boolean).join(' ')].filter(Boolean).join('\n\n');
  };
  // The post and the press may be in different languages, and must agree on whether it fits.
  const fits = Object.values(WORDINGS).every((wording) => platform.fits(textIn(wording)));
  return fits ? textIn(WORDINGS[locale]) : undefined;
}

/** What is to be queued as well: an approval in an approver's DM, or a reminder. */
export type FollowUp = Queued & { chatId: string };

/** The chat that is to show an approval. */
type Asked = Pick<OutboxEntry, 'chatId' | 'approverId' | 'isReminder'> & { shown: MirroredPost[] };

/** An approval's buttons go only to chats that an approver is in, and a tool's arguments only to approvers' DMs. */
@Injectable()
export class ApprovalPosts {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly links: AccountLinksService,
  ) {}

  /** Gives nothing for a DM that is no longer an approver's. */
  async of(
    approval: Approval,
    mirror: Mirror,
    { chatId, approverId, isReminder, shown }: Asked,
    route: OpenBridge,
  ): Promise<{ posts: Post[]; followUps: FollowUp[] } | undefined> {
    const { status, approverIds, decidedByUserId, messageId } = approval;
    const reader = approverId ? await readRow(this.database, User, approverId) : undefined;
    const locale = reader?.locale ?? mirror.locale;
    const wording = WORDINGS[locale];
    const participant = await loadParticipants(this.database, approverIds);
    const nameOf = (id: string | null): string => literal(participant(id).name);
    const brief = (line: string): Post[] => [
      { markdown: `${headingOf(approval, wording)}\n\n${line}`, buttons: [] },
    ];
    const isOwnChat = chatId === mirror.chatId;
    if (status !== 'pending') {
      const verdict = status === 'expired' ? wording.expired : wording[status](nameOf(decidedByUserId));
      return isOwnChat || shown.length > 0 ? { posts: brief(verdict), followUps: [] } : undefined;
    }

    const userIds = await this.database.transaction((tx) => whoCanDecide(tx, approval));
    const accounts = await this.links.accountsOf(this.database, realmOf(route.bridge), userIds);
    const isHidden = isOwnChat && hidesArguments(approval, mirror);
    const asking = [await this.question(approval, locale, route.platform, isHidden)];
    // An edit would notify nobody. In a group, where a post mentions nobody, the reminder is the question in a DM.
    const postId = isReminder && (!isOwnChat || mirror.peerId) ? shown[0]?.postId : undefined;
    const reminders = postId
      ? [{ chatId, approverId, notice: wording.stillWaiting, threadId: shown[0]!.threadId ?? postId }]
      : [];
    if (!isOwnChat) {
      const dms = await dmsOf(accounts, route);
      return dms.some((dm) => dm.chatId === chatId) ? { posts: asking, followUps: reminders } : undefined;
    }
    const present = await this.whoIsIn(mirror, accounts, route);
    const asksAllInDms = isHidden || (isReminder && !mirror.peerId);
    const toAsk = accounts.filter(({ userId }) => asksAllInDms || !present.has(userId));
    const dms = (await dmsOf(toAsk, route)).map((dm) => ({ ...dm, messageId }));
    return present.size > 0
      ? { posts: asking, followUps: [...dms, ...reminders] }
      : { posts: brief(wording.waitingFor(approverIds.map(nameOf).join(', '))), followUps: dms };
  }

  private async question(
    approval: Approval,
    locale: Locale,
    platform: Platform,
    isHidden: boolean,
  ): Promise<Post> {
    const wording = WORDINGS[locale];
    const approve: Button = { label: wording.approve, value: `approve:${approval.id}`, style: 'primary' };
    const deny: Button = { label: wording.deny, value: `deny:${approval.id}`, style: 'danger' };
    const markdown = await wholeQuestion(this.database, approval, platform, locale);
    if (markdown && !isHidden) return { markdown, buttons: [approve, deny] };
    const notHere = isAboutOwnAccount(approval) ? wording.ownAccount : wording.approveInConsole;
    const inConsole = hyperlink(
      markdown ? wording.argumentsInDm : notHere,
      `${this.settings.publicUrl}/inbox`,
    );
    return {
      markdown: `${headingOf(approval, wording)}\n\n${inConsole}`,
      buttons: markdown ? [approve, deny] : [deny],
    };
  }

  /** The people of these accounts who are in the mirror's chat. */
  private async whoIsIn(
    { id: mirrorId, chatId, peerId }: Mirror,
    accounts: AccountLink[],
    { connection }: OpenBridge,
  ): Promise<Set<string>> {
    const present = new Set<string>();
    // A needless DM does less harm than an approval that waits for this answer.
    const isInGroup = (accountId: string): Promise<boolean> =>
      connection.isInChat(chatId, accountId).catch((error: unknown) => {
        if (error instanceof PlatformFailure) return false;
        throw error;
      });
    for (const { userId, accountId } of accounts) {
      const isSeated = await this.database.manager.existsBy(Seat, { mirrorId, accountId });
      if (isSeated || (!peerId && (await isInGroup(accountId)))) present.add(userId);
    }
    return present;
  }
}

async function dmsOf(
  accounts: AccountLink[],
  { connection }: OpenBridge,
): Promise<{ chatId: string; approverId: string }[]> {
  const dms = [];
  for (const { accountId, userId } of accounts) {
    const chatId = await unlessRefused(connection.openDm(accountId));
    if (chatId) dms.push({ chatId, approverId: userId });
  }
  return dms;
}
