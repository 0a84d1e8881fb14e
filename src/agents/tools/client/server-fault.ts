/** Why a server gave no result, as the end of a sentence. */
export class ServerFault extends Error {
  constructor(
    cause: string,
    readonly mayHaveRun: boolean,
  ) {
    super(cause);
  }
}
