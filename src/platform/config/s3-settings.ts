import { Environment } from './environment.js';
import { StartError } from './start-error.js';

export interface S3Settings {
  bucket: string;
  endpoint?: string;
  publicEndpoint?: string;
  region: string;
  accessKeyId: string;
  secretAccessKey: string;
  forcePathStyle: boolean;
}

export function readS3Settings(env: Environment): S3Settings | undefined {
  const bucket = env.checked('S3_BUCKET', "a bucket's name, not a URL or path", (name) =>
    /^[\w.-]+$/.test(name),
  );
  const endpoint = env.url('S3_ENDPOINT', ['http', 'https']);
  if (!bucket && endpoint) throw new StartError('S3_BUCKET must be set with S3_ENDPOINT.');
  if (!bucket) return undefined;
  const required = (name: string): string => {
    const value = env.text(name);
    if (!value) throw new StartError(`${name} must be set with S3_BUCKET.`);
    return value;
  };
  return {
    bucket,
    endpoint,
    publicEndpoint: env.url('S3_PUBLIC_ENDPOINT', ['http', 'https']),
    region:
      env.checked('S3_REGION', 'a name such as eu-west-1', (name) => /^[a-z\d-]+$/i.test(name)) ??
      'us-east-1',
    accessKeyId: required('S3_ACCESS_KEY_ID'),
    secretAccessKey: required('S3_SECRET_ACCESS_KEY'),
    forcePathStyle: env.switch('S3_FORCE_PATH_STYLE', endpoint !== undefined),
  };
}
