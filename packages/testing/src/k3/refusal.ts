import type { Refusal } from '../fake/refusal.ts';

/** The wrappings in which clients have met an error. `plainText` has no code. */
export type ErrorShape = 'row' | 'list' | 'object' | 'topLevel' | 'plainText';

/** An error as the server reports it, inside an HTTP 200. */
export function refusalBody({ code, message }: Refusal, shape: ErrorShape): string {
  if (shape === 'plainText') return `response_error:${message}`;
  const ResponseStatus = {
    ErrorCode: 500,
    IsSuccess: shape === 'topLevel' ? 'false' : false,
    Errors: [{ FieldName: null, Message: message, DIndex: 0 }],
    SuccessEntitys: [],
    SuccessMessages: [],
    MsgCode: code,
  };
  const error = { Result: { ResponseStatus } };
  return JSON.stringify(
    { row: [[error]], list: [error], object: error, topLevel: { ResponseStatus } }[shape],
  );
}
