import { rmSync } from 'node:fs';
import { CreateBucketCommand, ListObjectsV2Command, S3Client } from '@aws-sdk/client-s3';
import { atEnd } from './clean-up';
import { freePort, Program, scratchFolder } from './process';
import { eventually } from './wait';

const BUCKET = 'botyard';
const CREDENTIALS = { accessKeyId: 'botyard', secretAccessKey: 'a-secret-for-tests' };

/** A real MinIO on loopback, with one bucket. */
export class Minio {
  readonly endpoint: string;
  private readonly folder = scratchFolder();
  private readonly client: S3Client;
  private program!: Program;

  private constructor(readonly port: number) {
    this.endpoint = `http://127.0.0.1:${port}`;
    const { endpoint } = this;
    this.client = new S3Client({
      endpoint,
      region: 'us-east-1',
      credentials: CREDENTIALS,
      forcePathStyle: true,
    });
    atEnd(async () => {
      this.client.destroy();
      await this.stop();
      rmSync(this.folder, { recursive: true });
    });
  }

  static async launch() {
    const minio = new Minio(await freePort());
    await minio.start();
    await minio.client.send(new CreateBucketCommand({ Bucket: BUCKET }));
    return minio;
  }

  /** The settings that make Botyard use it. */
  get env() {
    return {
      S3_BUCKET: BUCKET,
      S3_ENDPOINT: this.endpoint,
      S3_ACCESS_KEY_ID: CREDENTIALS.accessKeyId,
      S3_SECRET_ACCESS_KEY: CREDENTIALS.secretAccessKey,
    };
  }

  async start() {
    const args = ['server', '--quiet', '--address', `127.0.0.1:${this.port}`, `${this.folder}/data`];
    this.program = new Program('minio', args, {
      HOME: this.folder,
      MINIO_ROOT_USER: CREDENTIALS.accessKeyId,
      MINIO_ROOT_PASSWORD: CREDENTIALS.secretAccessKey,
      MINIO_BROWSER: 'off',
      MINIO_UPDATE: 'off',
    });
    const isReady = async () => (await fetch(`${this.endpoint}/minio/health/cluster`)).ok;
    await eventually(() => !this.program.isRunning || isReady(), 90_000);
    if (!this.program.isRunning)
      throw new Error(
        `These tests need \`minio\` on PATH (conda-forge's minio-server): ${this.program.stderr}`,
      );
  }

  stop() {
    return this.program.stop('SIGKILL');
  }

  async keys() {
    const { Contents = [] } = await this.client.send(new ListObjectsV2Command({ Bucket: BUCKET }));
    return Contents.map(({ Key }) => Key!);
  }
}
