import { hash } from 'node:crypto';
import { StoredFile } from '../../chat/files/stored-file.entity.js';
import { Lease } from '../../platform/leased-work/lease.js';
import { hyperlink } from '../markdown.js';
import { MirroredPost, PostPart } from '../mirrors/mirror.entity.js';
import { Connection, Post, unlessRefused } from '../platform.js';
import { OutboxEntry } from './outbox-entry.entity.js';
import { Showing } from './showings.js';

interface Means {
  /** Waits out the platform's least time between two writes. */
  pace(): Promise<void>;
  withBytes<Result>(file: StoredFile, work: (bytes: Buffer) => Promise<Result>): Promise<Result>;
}

/** Makes a chat's posts what a showing says. Each write is stored before the next, so another try goes on from there. */
export class PostWriter {
  constructor(
    private readonly entry: OutboxEntry,
    private readonly showing: Showing,
    private readonly connection: Connection,
    private readonly lease: Lease,
    private readonly means: Means,
  ) {}

  async make(): Promise<void> {
    const { posts, files, shown } = this.showing;
    const stale = new Map(shown.map((row) => [row.part, row]));
    for (const [index, post] of posts.entries()) {
      await this.show(`text ${index}`, post, stale.get(`text ${index}`));
      stale.delete(`text ${index}`);
    }
    for (const file of files) if (!stale.delete(`file ${file.id}`)) await this.upload(file);
    for (const row of stale.values()) await this.remove(row);
  }

  private async show(part: PostPart, post: Post, shown?: MirroredPost): Promise<void> {
    const { place } = this.showing;
    const digest = hash('sha256', JSON.stringify(post), 'base64url');
    if (shown?.digest === digest) return;
    const key = `${this.entry.messageId ?? this.entry.id}:${part.replace(' ', '-')}`;
    // A post from before its chat moved cannot be edited, so it is made again.
    if (shown && !shown.postId) await this.remove(shown);
    const row = shown?.postId ? shown : await this.recover(part, key);
    if (row === undefined) {
      await this.remember(part, await this.postAnew(post, key), digest);
    } else if (row?.postId) {
      await unlessRefused(this.connection.edit(place.chatId, row.postId, post));
      await this.lease.transaction((tx) => tx.update(row, { digest }));
    }
    await this.means.pace();
  }

  /** Looks for a post whose answer was lost. A notice that is found gives `null`, since it is never edited. */
  private async recover(part: PostPart, key: string): Promise<MirroredPost | null | undefined> {
    const { unsureSince } = this.entry;
    const search = unsureSince && this.connection.findPost?.(this.showing.place, key, unsureSince);
    const postId = search && (await unlessRefused(search));
    return postId ? this.remember(part, postId, '') : undefined;
  }

  private async postAnew(post: Post, key: string): Promise<string> {
    const { entry } = this;
    if (this.connection.findPost && !entry.unsureSince)
      await this.lease.transaction((tx) => tx.update(entry, { unsureSince: new Date() }));
    return this.connection.post(this.showing.place, post, key);
  }

  /** A workspace or a group may forbid files. People then get a link. */
  private async upload(file: StoredFile): Promise<void> {
    const { id, fileName: name, mimeType: mediaType } = file;
    const { place, consoleUrl } = this.showing;
    let postId = await unlessRefused(
      this.means.withBytes(file, (bytes) => this.connection.upload(place, { name, mediaType, bytes })),
    );
    if (postId === undefined)
      postId = await this.connection.post(place, { markdown: hyperlink(name, consoleUrl), buttons: [] }, id);
    await this.remember(`file ${id}`, postId, '');
    await this.means.pace();
  }

  private async remove({ id, chatId, postId }: MirroredPost): Promise<void> {
    if (postId) await unlessRefused(this.connection.delete(chatId, postId));
    await this.lease.transaction((tx) => tx.manager.delete(MirroredPost, { id }));
    if (postId) await this.means.pace();
  }

  private remember(part: PostPart, postId: string | null, digest: string): Promise<MirroredPost | null> {
    const { entry } = this;
    const { place, message } = this.showing;
    return this.lease.transaction(async (tx) => {
      if (!message) {
        await tx.manager.delete(OutboxEntry, { id: entry.id });
        return null;
      }
      await tx.update(entry, { unsureSince: null });
      const { id: messageId, conversationId, parentMessageId } = message;
      const ties = {
        bridgeId: entry.bridgeId,
        approverId: this.showing.approverId,
        conversationId,
        messageId,
        rootId: parentMessageId ?? messageId,
      };
      return tx.insert(MirroredPost, { ...ties, ...place, postId, part, digest });
    });
  }
}
