import { type ClientOptions, clientOptionsShape, readAs } from '@sync/core';
import { z } from 'zod';

/** Options of {@link createJushuitan}. */
export interface JushuitanOptions extends ClientOptions {
  appKey: string;
  appSecret: string;
  /** Without it, the client fetches its own, which only an app that the merchant owns may do. */
  accessToken?: string;
  /** Lets the client renew `accessToken`. Without it, that token is fixed. */
  refreshToken?: string;
}

const credential = z.string().trim().min(1);

export const optionsSchema = z
  .strictObject({
    ...clientOptionsShape,
    baseUrl: clientOptionsShape.baseUrl.default('https://openapi.jushuitan.com'),
    // The limit of five a second is said to count calls in flight too.
    concurrency: clientOptionsShape.concurrency.default(5),
    appKey: credential,
    appSecret: credential,
    accessToken: credential.optional(),
    refreshToken: credential.optional(),
  })
  .refine(({ accessToken, refreshToken }) => accessToken || !refreshToken, {
    path: ['accessToken'],
    error: 'required with "refreshToken"',
  });

/** A site's `wms_co_id`, as a number or its digits. 0 names none. */
export const siteOption = z
  .preprocess(
    (id) => readAs.integer(id) ?? id,
    z.int('expected the "wms_co_id" of one of warehouses()').min(0),
  )
  .optional()
  .transform((id) => id || undefined);

export type Settings = z.output<typeof optionsSchema>;
