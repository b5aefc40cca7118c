import { parseOptions } from '@sync/core';
import { z } from 'zod';
import type { Connection } from './connection.ts';
import { formName } from './fields.ts';

/** One field of a form, as the tenant has it. */
export interface FormField {
  /** What to write in `fields`. */
  key: string;
  name: string;
  /** The key of the table that holds it: `FBillHead` for the header. */
  entity: string;
  required: boolean;
  /** The form that it refers to, whose fields a dotted key reaches. */
  references: string | undefined;
}

/** What a form holds. */
export interface FormDescription {
  form: string;
  name: string;
  /** What to give as `key`. */
  key: string;
  /** Its entry tables, each with what to give as `lines.key`. */
  lines: { entity: string; key: string }[];
  fields: FormField[];
}

const optionalText = z.string().nullish();
// Translated text is a list with an entry for each language.
const translated = z.union([optionalText, z.array(z.object({ Key: z.unknown(), Value: optionalText }))]);

const businessInfo = z.object({
  Result: z.object({
    NeedReturnData: z.object({
      Id: z.string(),
      Name: translated,
      PkFieldName: z.string(),
      Entrys: z.array(
        z.object({
          Key: z.string(),
          EntityType: optionalText,
          EntryPkFieldName: optionalText,
          Fields: z
            .array(
              z.object({
                Key: z.string(),
                Name: translated,
                MustInput: z.unknown().optional(),
                LookUpObjectFormId: optionalText,
              }),
            )
            .nullish(),
        }),
      ),
    }),
  }),
});

export async function describe(
  connection: Connection,
  form: string,
  signal?: AbortSignal,
): Promise<FormDescription> {
  const json = { data: { FormId: parseOptions('describe', formName, form) } };
  const reply = await connection.send('QueryBusinessInfo', { json, schema: businessInfo }, { signal });
  const { Id, Name, PkFieldName, Entrys } = reply.Result.NeedReturnData;
  const inLanguage = (text: z.output<typeof translated>) =>
    (Array.isArray(text)
      ? (text.find(({ Key }) => Key === connection.tenant.lcid) ?? text[0])?.Value
      : text) ?? '';
  return {
    form: Id,
    name: inLanguage(Name),
    key: PkFieldName,
    lines: Entrys.filter(({ EntityType }) => EntityType?.endsWith('EntryEntity')).map((entry) => ({
      entity: entry.Key,
      key: `${entry.Key}_${entry.EntryPkFieldName || 'FEntryID'}`,
    })),
    fields: Entrys.flatMap((entry) =>
      (entry.Fields ?? []).map((field) => ({
        key: field.Key,
        name: inLanguage(field.Name),
        entity: entry.Key,
        required: /^(1|true)$/i.test(String(field.MustInput)),
        references: field.LookUpObjectFormId?.trim() || undefined,
      })),
    ),
  };
}
