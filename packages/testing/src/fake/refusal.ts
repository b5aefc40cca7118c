/** Ends a call with one of the vendor's error codes. Each fake has its own way to send it. */
export class Refusal extends Error {
  readonly code: number | string;

  constructor(code: number | string, message: string) {
    super(message);
    this.code = code;
  }
}
