/** A reason not to start that the operator can mend. It is printed without a stack trace. */
export class StartError extends Error {}
