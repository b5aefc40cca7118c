/** An error that the server reports inside an HTTP 200. */
export class Refusal extends Error {
  readonly msgCode: number;

  constructor(msgCode: number, message: string) {
    super(message);
    this.msgCode = msgCode;
  }
}

/** The wrappings in which clients have met an error. `plainText` has no code. */
export type ErrorShape = 'row' | 'list' | 'object' | 'topLevel' | 'plainText';

export function refusalBody({ msgCode, message }: Refusal, shape: ErrorShape): string {
  if (shape === 'plainText') return `response_error:${message}`;
  const ResponseStatus = {
    ErrorCode: 500,
    IsSuccess: shape === 'topLevel' ? 'false' : false,
    Errors: [{ FieldName: null, Message: message, DIndex: 0 }],
    SuccessEntitys: [],
    SuccessMessages: [],
    MsgCode: msgCode,
  };
  const error = { Result: { ResponseStatus } };
  return JSON.stringify(
    { row: [[error]], list: [error], object: error, topLevel: { ResponseStatus } }[shape],
  );
}
