import { EndpointOptions } from '../../platform/http/endpoint.js';

// What the OpenAPI document says of each step, in both dialects.

const NO_ROOM = "The caller's files that are on no message yet would take too many bytes.";

export const START_UPLOAD: EndpointOptions = {
  summary: 'Start an upload',
  description:
    'Send the bytes to the URL, with its method and headers and no credential. Then confirm the file.',
  idempotent: true,
  errors: { 404: 'No such conversation.', 409: `${NO_ROOM} Or the key was used with another body.` },
};

export const CONFIRM: EndpointOptions = {
  summary: 'Confirm an upload',
  description: 'Records the real size and fixes the bytes for good. A repeat gives the file as it is.',
  errors: {
    400: 'A value is invalid, or the upload is missing, empty or too large.',
    409: NO_ROOM,
    503: 'The file store, the database or the rate limit store is unavailable.',
  },
};

export const DOWNLOAD_URL: EndpointOptions = {
  summary: 'Get a short-lived URL for your own file, or for one on a message',
  errors: { 400: 'A value is invalid, or the file is not confirmed yet.' },
};
