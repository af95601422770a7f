/** `input`: bad usage or input (exit code 2). `incomplete`: the work could not be finished (exit code 3). */
export type ErrorCode = 'input' | 'incomplete' | 'cancelled';

/** An error whose message is one sentence for the user. Anything else that is thrown is a bug. */
export class SiteloupeError extends Error {
  override readonly name = 'SiteloupeError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** An error as it crosses a thread, IPC or HTTP. */
export interface WireError {
  code: ErrorCode | 'internal';
  message: string;
  stack?: string;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` that Node and SQLite put on their errors. */
export function codeOf(error: unknown): string {
  return typeof error === 'object' && error !== null && 'code' in error ? String(error.code) : '';
}

export function toWire(error: unknown): WireError {
  if (error instanceof SiteloupeError) return { code: error.code, message: error.message };
  return {
    code: 'internal',
    message: messageOf(error),
    stack: error instanceof Error ? error.stack : undefined,
  };
}

export function fromWire({ code, message, stack }: WireError): Error {
  if (code !== 'internal') return new SiteloupeError(code, message);
  return Object.assign(new Error(message), stack ? { stack } : {});
}
