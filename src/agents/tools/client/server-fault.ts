/** Why a server gave no result, as the end of a sentence. */
export class ServerFault extends Error {
  constructor(
    cause: string,
    readonly mayHaveRun: boolean,
  ) {
    super(cause);
  }
}

/** A server that was to be sent an OAuth token refused the request for its token, and so did nothing. */
export class Challenge extends ServerFault {
  constructor(
    readonly status: number,
    /** Its `WWW-Authenticate`. */
    readonly header: string,
  ) {
    super(`it refused the token (HTTP ${status})`, false);
  }
}

/** What a server may send for one call or list. */
export const MOST_MIB = 4;
